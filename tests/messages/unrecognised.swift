// An unrecognised selector stops the program, naming the class and the selector. @objc needs no import.
class Bell { @objc func ring(times: Int) { print("ring", times) } }
class Brick {}
for thing in [Bell(), Brick()] as [AnyObject] { thing.ring(times: 2) }
