// An integer literal has no negative zero, whatever type it is given.
let double: Double = -0
let float: Float = -0
print(double, float, Double(-0), -0.0, 1 / double)
