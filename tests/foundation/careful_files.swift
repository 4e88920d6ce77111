// An operation that fails, or is given something odd, loses no data and opens none to others.
import Foundation

let files = FileManager.default, root = files.temporaryDirectory.appendingPathComponent(UUID().uuidString).path
try files.createDirectory(atPath: root + "/folder", withIntermediateDirectories: true)
_ = files.changeCurrentDirectoryPath(root)
try "kept".write(toFile: "folder/file", atomically: true, encoding: .utf8)

func attempt(_ name: String, _ body: () throws -> Void) {
  do { try body() } catch { print(name, "fails;", files.fileExists(atPath: "folder/file") ? "kept" : "lost") }
}
func mode(_ path: String) throws -> String {
  String((try files.attributesOfItem(atPath: path)[.posixPermissions] as! NSNumber).intValue, radix: 8)
}

try files.createSymbolicLink(atPath: "link", withDestinationPath: "folder")
attempt("removing through a link") { try files.removeItem(atPath: "link/") }
attempt("removing a dot") { try files.removeItem(atPath: "folder/.") }
let notAFile = URL(string: "other:" + root + "/folder/file")!
attempt("removing by another scheme") { try files.removeItem(at: notAFile) }
attempt("moving by another scheme") { try files.moveItem(at: notAFile, to: URL(fileURLWithPath: "moved")) }
attempt("replacing with nothing") { _ = try files.replaceItemAt(URL(fileURLWithPath: "folder"), withItemAt: URL(fileURLWithPath: "missing")) }

chmod("folder", 0o700)
chmod("folder/file", 0o666)
try files.copyItem(atPath: "folder", toPath: "copy")
print(try mode("copy"), try mode("copy/file"))

let attributes: [FileAttributeKey: Any] = [
  .ownerAccountID: NSNumber(value: getuid()), .creationDate: Date(), .modificationDate: Date(timeIntervalSince1970: 5), .posixPermissions: 0o600,
]
print(files.createFile(atPath: "copy/file", contents: Data("new".utf8), attributes: attributes))
print(try mode("copy/file"), try files.attributesOfItem(atPath: "copy/file")[.modificationDate]!)

_ = try files.replaceItemAt(URL(fileURLWithPath: "folder"), withItemAt: URL(fileURLWithPath: "copy"))
print(try String(contentsOfFile: "folder/file", encoding: .utf8), try files.contentsOfDirectory(atPath: ".").sorted())
try files.removeItem(atPath: root)
print(files.fileExists(atPath: root))

// A stray percent sign takes no argument.
print(["%d%", "%d%!", "(%d %)", "%d%%"].map { String(format: $0, 5) })
