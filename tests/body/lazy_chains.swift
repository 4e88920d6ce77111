// A chain that starts with `lazy` stays lazy, whatever follows it.
let a = [1, 2, 3, 4]
print(type(of: a.lazy.map { $0 * 3 }), type(of: a.lazy.map { $0 * 3 }.filter { $0 & 4 == 0 }))
print(a.lazy.map { print("m", $0); return $0 * 3 }.filter { (x: Int) in print("f", x); return x > 3 }.reduce(0, +))
print((1...).lazy.map { $0 * 3 }.filter { $0 & 4 == 0 }.prefix(2).reduce(0, +))
func t(_ n: Int) -> Int { print("t", n); return n }
print(a.lazy.map { t($0) * 3 }.filter { t($0) & 4 == 0 }.reduce(0, +))
print(a.lazy.map { t($0) }.first(where: { $0 > 1 })!, a.lazy.filter { t($0) > 1 }.map { t(-$0) }.contains(-2), a.lazy.compactMap { t($0) }.first!)
print(type(of: a.lazy.filter { $0 > 1 }.map { $0 + 1 }.filter { $0 > 2 }), type(of: a.lazy.flatMap { [$0] }.map { $0 }))
print(type(of: "ab".lazy.map { $0.isLetter }.prefix { $0 }), type(of: (0..<3).lazy.map { $0 }.drop { $0 < 1 }))
