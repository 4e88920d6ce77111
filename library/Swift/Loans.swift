// Checks that a function does not outlive `withoutActuallyEscaping`. See compiler/silgen/loans.cpp.

/// Each copy of a function that is on loan holds this.
final class _Loan {}

func _beginLoan() -> _Loan { _Loan() }

@_transparent func _endLoan(_ loan: inout _Loan) {
  _check(isKnownUniquelyReferenced(&loan), "non-escaping closure has escaped")
}
