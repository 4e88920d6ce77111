// Swift calls C, and C calls back. build.ninja builds the two together.

@_silgen_name("integrate")
func integrate(from: Double, to: Double, steps: Int32) -> Double

@_cdecl("curve")
public func curve(_ x: Double) -> Double { 4 / (1 + x * x) }

print((integrate(from: 0, to: 1, steps: 1000) * 1e5).rounded() / 1e5)
