// RUN: %apus -typecheck -verify %s
enum Shape { case dot, line(Int), box(Int, Int) }
enum Outcome<Failure> { case done, failed(Failure) }

func complete(_ shape: Shape?, _ flag: Bool, _ outcome: Outcome<Never>) {
  switch shape { case .dot?, .line?, .box(_, _)?, nil: break }
  switch (flag, shape) { case (true, _), (_, nil), (false, _?): break }
  switch outcome { case .done: break }
}

func absurd(_ never: Never) -> Int { switch never {} }

func incomplete(_ shape: Shape, _ flag: Bool, _ number: Int) {
  // expected-note@+1 {{add missing case: '.line(_)'}}
  switch shape { case .dot, .line(0), .box: break }  // expected-error {{switch must be exhaustive}}
  // expected-note@+1 {{add missing case: '.dot'}}
  switch shape { case .dot where flag, .line, .box: break }  // expected-error {{switch must be exhaustive}}
  // expected-note@+1 {{add missing case: '(false, false)'}}
  switch (flag, flag) { case (true, _), (_, true): break }  // expected-error {{switch must be exhaustive}}
  // expected-note@+1 {{add a default clause}}
  switch number { case ..<0, 0...: break }  // expected-error {{switch must be exhaustive}}
}

func unknown(_ flag: Bool, _ number: Int) {
  // expected-note@+1 {{add missing case: 'false'}}
  switch flag { case true: break; @unknown default: break }  // expected-warning {{switch must be exhaustive}}
  // expected-note@+1 {{add a default clause}}
  switch number { case 1: break; @unknown default: break }  // expected-error {{switch must be exhaustive}}
}

func needless(_ shape: Shape) {
  switch shape {
  case .dot, .line, .box: break
  default: break  // expected-warning {{default will never be executed}}
  }
}
