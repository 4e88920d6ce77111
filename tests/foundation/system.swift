// Files, errors, processes, threads and the C library.
// RUN: %apus -suppress-warnings -module-name main %s -o %t && %t | diff -u %S/system.expected -
import Foundation

let files = FileManager.default, root = files.temporaryDirectory.appendingPathComponent(UUID().uuidString)
try files.createDirectory(at: root.appendingPathComponent("a/.b"), withIntermediateDirectories: true)
defer { try! files.removeItem(at: root) }
let note = root.path + "/a/note.txt"
print(files.createFile(atPath: note, contents: Data("hello".utf8), attributes: [.posixPermissions: 0o600]), try files.subpathsOfDirectory(atPath: root.path).sorted())
let attributes = try files.attributesOfItem(atPath: note)
print(attributes[.size] as! UInt64, attributes[.posixPermissions] as! Int, attributes[.type] as! FileAttributeType == .typeRegular)
print(files.enumerator(at: root, includingPropertiesForKeys: nil, options: .skipsHiddenFiles)!.map { ($0 as! URL).lastPathComponent })
let descriptor = open(note, O_RDWR | O_APPEND)
var status = stat()
print(write(descriptor, "!", 1), fstat(descriptor, &status), status.st_size, status.st_mode & S_IFMT == S_IFREG, close(descriptor), stat(root.path, &status), rmdir(root.path), errno == ENOTEMPTY)
var seconds = 86400 * 365, fields = tm(), buffer = [CChar](repeating: 0, count: 32)
gmtime_r(&seconds, &fields)
print(strftime(&buffer, 32, "%F %a", &fields), String(cString: buffer), fields.tm_year)

do { _ = try String(contentsOfFile: note + "x", encoding: .utf8) } catch CocoaError.fileReadNoSuchFile { print("missing") }
struct Late: LocalizedError { var errorDescription: String? { "too late" } }
let custom = NSError(domain: "Shop", code: 3, userInfo: [NSLocalizedDescriptionKey: "sold out"])
print(custom, (custom as any Error).localizedDescription, NSError(domain: "D", code: 1).localizedDescription, Late().localizedDescription, POSIXError(.ENOENT))

func shell(_ script: String) throws -> String {
  let process = Process(), input = Pipe(), output = Pipe(), ended = DispatchSemaphore(value: 0)
  process.executableURL = URL(fileURLWithPath: "/bin/sh")
  process.arguments = ["-c", script]
  (process.environment, process.currentDirectoryURL) = (["WHO": "me"], root)
  (process.standardInput, process.standardOutput, process.standardError) = (input, output, output)
  process.terminationHandler = { _ in ended.signal() }
  input.fileHandleForWriting.write(Data("in\n".utf8))
  try process.run()
  try input.fileHandleForWriting.close()
  let text = String(decoding: output.fileHandleForReading.readDataToEndOfFile(), as: UTF8.self)
  ended.wait()
  return "\(text.debugDescription) \(process.terminationStatus) \(process.terminationReason == .exit)"
}
print(try shell("/bin/cat; echo $WHO * >&2; exit 3"), try shell("kill -9 $$"), (try? Process.run(URL(fileURLWithPath: note + "x"), arguments: [])) == nil)

let condition = NSCondition(), lock = NSRecursiveLock()
var log: [String] = []
let thread = Thread {
  condition.withLock {
    log.append("\(Thread.current.stackSize >= 1 << 24) \(Thread.isMainThread)")
    condition.signal()
  }
}
(thread.name, thread.stackSize) = ("worker", 1 << 24)
thread.start()
condition.withLock { while log.isEmpty { condition.wait() } }
let queue = OperationQueue(), steps = ["first", "second"].map { name in BlockOperation { lock.withLock { lock.withLock { log.append(name) } } } }
steps[1].addDependency(steps[0])
queue.addOperations(steps.reversed(), waitUntilFinished: true)
let name = Notification.Name("ping"), center = NotificationCenter()
let token = center.addObserver(forName: name, object: nil, queue: nil) { log.append("\($0.userInfo!["n"]!)") }
center.post(name: name, object: nil, userInfo: ["n": 1])
center.removeObserver(token)
center.post(name: name, object: nil, userInfo: ["n": 2])
print(log)
