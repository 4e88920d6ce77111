// Key paths read, write, append and compare.
struct Size { var width = 1, height = 2 }
struct Frame { let id = 7; var size = Size(); var lines = ["a", "b"]; var inset: Size? }
final class Window { var frame = Frame() }

var frame = Frame()
let width = (\Frame.size).appending(path: \.width)
frame[keyPath: width] += 4
frame[keyPath: \.lines[1]] = "c"
print(frame[keyPath: width], frame.lines, frame[keyPath: \.inset?.height] as Any, type(of: width))

let window = Window()
let throughWindow = (\Window.frame).appending(path: width)
window[keyPath: throughWindow] = 9
print(window.frame.size, type(of: throughWindow), throughWindow == \Window.frame.size.width)

let paths: [PartialKeyPath<Frame>] = [\.id, \.lines[0], \.lines[1], \.lines[0], width]
print(paths.map { frame[keyPath: $0] }, Set(paths).count, paths.map { MemoryLayout<Frame>.offset(of: $0) })
let erased: AnyKeyPath = \Size.height
print(frame.size[keyPath: erased] as Any, frame[keyPath: erased] as Any, erased)
