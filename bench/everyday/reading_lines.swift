// Reads a log from the standard input, and totals it by user.
import Glibc

let log = tmpfile()!
for line in 0..<200_000 {
  fputs("2024-03-\(10 + line % 19) user\(line * 31 % 997) \(["GET", "PUT", "POST"][line % 3]) \(line * 17 % 5000)\n", log)
}
rewind(log)
dup2(fileno(log), 0)

var bytesByUser: [String: Int] = [:]
var writes = 0
while let line = readLine() {
  let fields = line.split(separator: " ")
  guard fields.count == 4, let bytes = Int(fields[3]) else { continue }
  bytesByUser[String(fields[1]), default: 0] += bytes
  if fields[2] != "GET" { writes += 1 }
}
let heaviest = bytesByUser.max { ($0.value, $0.key) < ($1.value, $1.key) }!
print(bytesByUser.count, writes, heaviest.key, heaviest.value)
