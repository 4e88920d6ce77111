// The parts of Foundation that everyday programs use.
import Foundation
print(String(format: "%5.2f|%-4d|%@|%2$d", 3.14159, 7, "x"), String(format: "%ld%%", 5), "a,b".components(separatedBy: ","), " a ".trimmingCharacters(in: .whitespaces))
print(pow(2, 10.0), Int(pow(Double(2), Double(8))), sqrt(2), floor(2.5), Int(ceil(7.0 / 2)), abs(-3), fabs(-2), log2(8.0), exp(0.0), round(2.5), Double.pi * pow(1.5, 2), sin(Double.pi / 2), atan2(1.0, 1))
let t = Date()
print(Date().timeIntervalSince(t) < 5, Date(timeIntervalSince1970: 86400 * 365), "it's o'clock-time 3rd".capitalized, "a\r\nb".components(separatedBy: "\n"), "a\r\nb".components(separatedBy: .newlines))
enum Oops: Error, LocalizedError { case bad; var errorDescription: String? { "it is bad" } }
enum Plain: Error { case a, b }
print(Oops.bad.localizedDescription, Plain.a.localizedDescription, Plain.b.localizedDescription)
print("Hello".contains("ell"), "Hello".contains(""), "Hello".replacingOccurrences(of: "l", with: "L"), "abc".range(of: "c") != nil, "x".padding(toLength: 3, withPad: " ", startingAt: 0) + "|")
print("abc".data(using: .utf8)!, String(data: Data("hi".utf8), encoding: .utf8)!, String(decoding: Data([104, 105]), as: UTF8.self), Data([1, 2, 3])[1...].map { $0 })
let w: CGFloat = 2
print(w * 1.5, Double(w), "2.5".split(separator: ".").count, UUID().uuidString.count, ProcessInfo.processInfo.environment["PATH"] != nil, ProcessInfo.processInfo.arguments.count)
print(UUID(uuidString: "e621e1f8-c36c-495a-93fc-0c247a3e6e5f")!, UUID().uuidString.dropFirst(14).first!, (try? String(contentsOfFile: "/nonexistent", encoding: .utf8)) == nil, FileHandle.standardInput.readDataToEndOfFile())
FileHandle.standardOutput.write(Data("".utf8))
fflush(stdout)
fputs("done\n", stdout)
exit(0)
