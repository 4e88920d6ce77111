// The smallest program: its build time is the compiler's fixed cost.
print("Hello, world!")
