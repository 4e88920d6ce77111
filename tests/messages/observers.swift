// RUN: %check-leaks
// The observer methods, manual notices, and values attached to objects that are not NSObjects.
import Foundation

class Account: NSObject {
  @objc dynamic var balance = 0
  @objc var owner: String? = "Ada"
  @objc dynamic var audited = false
  override class func automaticallyNotifiesObservers(forKey key: String) -> Bool { key != "audited" }
  func audit() { willChangeValue(forKey: "audited"); audited = true; didChangeValue(forKey: "audited") }
}
class Auditor: NSObject {}
extension Auditor {
  override func observeValue(
    forKeyPath keyPath: String?, of object: Any?, change: [NSKeyValueChangeKey: Any]?, context: UnsafeMutableRawPointer?
  ) {
    print(keyPath!, change![.oldKey] ?? "-", change![.newKey] ?? "-", context != nil)
  }
}

var token = 0
let account = Account(), auditor = Auditor()
account.addObserver(auditor, forKeyPath: #keyPath(Account.balance), options: [.old, .new], context: &token)
account.addObserver(auditor, forKeyPath: "owner", options: .new, context: nil)
account.addObserver(auditor, forKeyPath: "audited", options: .new, context: nil)
account.balance += 5
account.owner = "not dynamic, so unseen"
account.setValue(nil, forKey: "owner")
account.audited = false
account.audit()
print(NSStringFromClass(object_getClass(account)!).hasPrefix("NSKVONotifying_"), account.isMember(of: Account.self))
account.removeObserver(auditor, forKeyPath: "balance", context: &token)
account.removeObserver(auditor, forKeyPath: "owner")
account.removeObserver(auditor, forKeyPath: "audited")
account.balance = 0
print(object_getClass(account) == Account.self)

final class Note { deinit { print("note gone") } }
class Host { deinit { print("host gone") } }
do {
  let host = Host()
  objc_setAssociatedObject(host, &token, Note(), .OBJC_ASSOCIATION_RETAIN)
  print(objc_getAssociatedObject(host, &token) is Note, objc_getAssociatedObject(Host.self, &token) == nil)
}
