// RUN: %apus -O -emit-mono-sil -sil-verify-all %s > %t
// RUN: %FileCheck %s --check-prefix=QUIET < %t
// RUN: %FileCheck %s --check-prefix=TRACKED < %t
// RUN: %FileCheck %s --check-prefix=CHECKED < %t
// An access is tracked only if something during it can touch the same property.
final class Account {
  var balance = 0
  var history: [Int] = []
}

// QUIET-LABEL: // record(_:)
// QUIET-NOT: {{begin_access|check_access}}
// QUIET: end sil function
@inline(never) func record(_ account: Account) { account.history.append(1) }

// CHECKED-LABEL: // add(_:from:)
// CHECKED: check_access
// CHECKED: end sil function
@inline(never) func add(_ total: inout Int, from other: Account) { total += other.balance }

// TRACKED-LABEL: // merge(_:_:)
// TRACKED: begin_access
// TRACKED: end_access
// TRACKED: end sil function
@inline(never) func merge(_ account: Account, _ other: Account) { add(&account.balance, from: other) }

record(Account())
merge(Account(), Account())
