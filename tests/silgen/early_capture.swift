// A local function may be called before it is written, but not before what it captures exists.
func late() { let y = 1; show(); func show() { print(y) } }
func early() { func show() { print(y) }; show(); let y = 1 }
