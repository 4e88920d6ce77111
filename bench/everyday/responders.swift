// Events climb a responder chain, and reach delegates that may not implement them. Apus sends messages; swiftc has none
// on Linux, so it builds what people write there instead: tables of closures by name, and casts to protocols.
import Foundation

#if canImport(ObjectiveC)
typealias Action = Selector
let actions = [#selector(Editor.copyText), #selector(Editor.pasteText), #selector(Window.close), #selector(Application.quit)]

class Responder: NSObject {
  var next: Responder?, handled = 0
  func tryToPerform(_ action: Action) -> Bool {
    guard responds(to: action) else { return false }
    perform(action)
    return true
  }
}
class Editor: Responder {
  @objc func copyText() { handled += 1 }
  @objc func pasteText() { handled += 2 }
}
class Window: Responder { @objc func close() { handled += 3 } }
class Application: Responder { @objc func quit() { handled += 4 } }

@objc protocol TableDelegate { @objc optional func height(ofRow row: Int) -> Int }
class Plain: NSObject, TableDelegate {}
class Striped: NSObject, TableDelegate { func height(ofRow row: Int) -> Int { 20 + row % 2 } }
func height(ofRow row: Int, asking delegate: any TableDelegate) -> Int? { delegate.height?(ofRow: row) }
#else
typealias Action = String
let actions = ["copyText", "pasteText", "close", "quit"]

class Responder: NSObject {
  var next: Responder?, handled = 0
  var handlers: [Action: (Responder) -> Void] { [:] }
  lazy var table = handlers
  func tryToPerform(_ action: Action) -> Bool { table[action]?(self) != nil }
}
class Editor: Responder {
  override var handlers: [Action: (Responder) -> Void] { ["copyText": { $0.handled += 1 }, "pasteText": { $0.handled += 2 }] }
}
class Window: Responder { override var handlers: [Action: (Responder) -> Void] { ["close": { $0.handled += 3 }] } }
class Application: Responder { override var handlers: [Action: (Responder) -> Void] { ["quit": { $0.handled += 4 }] } }

protocol TableDelegate: AnyObject {}
protocol SizesRows { func height(ofRow row: Int) -> Int }
class Plain: NSObject, TableDelegate {}
class Striped: NSObject, TableDelegate, SizesRows { func height(ofRow row: Int) -> Int { 20 + row % 2 } }
func height(ofRow row: Int, asking delegate: any TableDelegate) -> Int? { (delegate as? any SizesRows)?.height(ofRow: row) }
#endif

let chain = [Editor(), Responder(), Responder(), Window(), Application()]
for (responder, next) in zip(chain, chain.dropFirst()) { responder.next = next }
for event in 0..<1_000_000 {
  var responder = chain.first
  while let current = responder, !current.tryToPerform(actions[event % actions.count]) { responder = current.next }
}
let delegates: [any TableDelegate] = [Plain(), Striped(), Striped()]
print(chain.map(\.handled), (0..<2_000_000).reduce(0) { $0 + (height(ofRow: $1, asking: delegates[$1 % 3]) ?? 44) })
