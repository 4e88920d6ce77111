print(#line)
#sourceLocation(file: "generated/table.gyb", line: 500)
print(#file, #line, #fileID)

func later(line: Int = #line) -> Int { line }
print(later())
#sourceLocation()
print(#line)
