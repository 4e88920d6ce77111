// An object of a library's class that leaves as a raw pointer has escaped, like any other.
import Foundation

@inline(never) func make() -> UnsafeMutableRawPointer {
  Unmanaged.passRetained(FileHandle(fileDescriptor: 1234)).toOpaque()
}
let pointers = [make(), make()]
print(pointers[0] != pointers[1], pointers.map { Unmanaged<FileHandle>.fromOpaque($0).takeRetainedValue().fileDescriptor })
