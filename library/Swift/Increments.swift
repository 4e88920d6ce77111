// No function has these names, but a program may define its own without declaring the operators.
prefix operator ++
postfix operator ++
prefix operator --
postfix operator --
