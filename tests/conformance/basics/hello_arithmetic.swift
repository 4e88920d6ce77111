// Printing, integer and floating-point arithmetic, functions and loops.
print("Hello, world!")

let width = 17, height = 5
print(width + height, width - height, width * height, width / height, width % height)
print(-width / height, -width % height, 2 + 3 * 4 - 10 / 5, (2 + 3) * 4)
print(1 << 10, 0xFF & 0b1010, 6 | 9, 6 ^ 3, ~5, 1_000_000 >> 3)

let ratio = Double(width) / Double(height)
print("ratio \(ratio), truncated \(Int(ratio)), doubled \(ratio * 2)")
print(1.5 + 2.25, 10.0 / 4, 3.0 * 2)
print(width > height, width == 17 && height != 5, !(ratio < 3) || false)

func gcd(_ a: Int, _ b: Int) -> Int {
    b == 0 ? a : gcd(b, a % b)
}

func power(of base: Int, to exponent: Int = 2) -> Int {
    var result = 1
    for _ in 0..<exponent { result *= base }
    return result
}
print("gcd \(gcd(1071, 462)), square \(power(of: 12)), large \(power(of: 3, to: 39))")

var number = 27, steps = 0
while number != 1 {
    if number % 2 == 0 {
        number /= 2
    } else {
        number = 3 * number + 1
    }
    steps += 1
}
print("27 reaches 1 in \(steps) steps")

var line = ""
for n in 1...15 {
    if n % 3 == 0 { continue }
    if n > 11 { break }
    line += "\(n);"
}
print(line)
print("tab\tquote\" backslash\\ done")

// RUN: %check-leaks
