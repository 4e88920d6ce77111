// The heap object behind arrays and long strings, and operations on runs of elements.
import Builtin

/// A header, followed by its elements. Trivial elements need no more than this class.
class _Buffer {
  final var count: Int
  /// Twice the capacity.
  final var doubledCapacity: Int

  private init() {
    count = 0
    doubledCapacity = 0
  }

  @_transparent static var empty: _Buffer { Builtin.reinterpret(Builtin.emptyStorage()) }

  @_transparent
  final var start: Builtin.RawPointer {
    let object: Builtin.RawPointer = Builtin.reinterpret(self)
    return _offset(object, bytes: 32)
  }
}

final class _OwningBuffer<Element>: _Buffer {
  deinit { _destroy(start, count: count, of: Element.self) }
}

@inline(__always)
func _allocateBuffer<Element>(of type: Element.Type, capacity: Int, count: Int) -> _Buffer {
  let bytes = capacity * MemoryLayout<Element>.stride
  let buffer: _Buffer
  if Bool(_value: Builtin.isTrivial(Element.self)) {
    buffer = Builtin.allocWithTail(_Buffer.self, bytes._value)
  } else {
    buffer = Builtin.allocWithTail(_OwningBuffer<Element>.self, bytes._value)
  }
  buffer.count = count
  buffer.doubledCapacity = capacity &* 2
  return buffer
}

@_transparent
func _offset(_ pointer: Builtin.RawPointer, bytes: Int) -> Builtin.RawPointer { Builtin.offsetBytes(pointer, bytes._value) }

@_transparent func _isCheapToCopy<T>(_ type: T.Type) -> Bool { _both(_isPOD(T.self), MemoryLayout<T>.stride <= 16) }

/// Moves elements to uninitialised memory, which may overlap them.
@_transparent
func _move<T>(_ source: Builtin.RawPointer, to target: Builtin.RawPointer, count: Int, of type: T.Type) {
  Builtin.memmove(target, source, (count &* MemoryLayout<T>.stride)._value)
}

/// Copies elements to uninitialised memory elsewhere.
@inline(__always)
func _copy<T>(_ source: Builtin.RawPointer, to target: Builtin.RawPointer, count: Int, of type: T.Type) {
  if Bool(_value: Builtin.isTrivial(T.self)) {
    Builtin.memcpy(target, source, (count &* MemoryLayout<T>.stride)._value)
  } else {
    var index = 0
    while index < count {
      let element = Builtin.place(Builtin.offsetElements(source, index._value, T.self), T.self)
      Builtin.initialize(element, Builtin.offsetElements(target, index._value, T.self))
      index = index &+ 1
    }
  }
}

@inline(__always)
func _fill<T>(_ target: Builtin.RawPointer, with value: T, count: Int) {
  var index = 0
  while index < count {
    Builtin.initialize(value, Builtin.offsetElements(target, index._value, T.self))
    index = index &+ 1
  }
}

@inline(__always)
func _destroy<T>(_ start: Builtin.RawPointer, count: Int, of type: T.Type) {
  if Bool(_value: Builtin.isTrivial(T.self)) { return }
  var index = 0
  while index < count {
    Builtin.destroy(Builtin.offsetElements(start, index._value, T.self), T.self)
    index = index &+ 1
  }
}

@inline(__always)
func _swapPlaces<T: ~Copyable>(_ first: Builtin.RawPointer, _ second: Builtin.RawPointer, of type: T.Type) {
  // Each is read before either is written, so the two places may be the same.
  let held: T = Builtin.take(first)
  let other: T = Builtin.take(second)
  Builtin.initialize(other, first)
  Builtin.initialize(held, second)
}

// MARK: Growth. These are not generic, so a program holds one copy of each.

/// Unique buffers double. A shared one may have been copied for a single change, so it gains less.
@inline(never)
func _grownCapacity(of buffer: inout _Buffer, toHold needed: Int, stride: Int) -> Int {
  let isUnique = Bool(_value: Builtin.isUnique(&buffer))
  let roomy = isUnique ? buffer.doubledCapacity : needed &+ buffer.count &>> 2
  // Tiny buffers are not worth their allocation.
  let least = stride <= 8 ? 4 : 1
  return max(max(needed, least), roomy)
}

@inline(never)
func _reallocateTrivial(_ buffer: inout _Buffer, capacity: Int, stride: Int) {
  let fresh = Builtin.allocWithTail(_Buffer.self, (capacity * stride)._value)
  fresh.count = buffer.count
  fresh.doubledCapacity = capacity &* 2
  Builtin.memcpy(fresh.start, buffer.start, (buffer.count &* stride)._value)
  buffer = fresh
}

@inline(never)
func _moveIfUnique(_ buffer: inout _Buffer, to fresh: _Buffer, stride: Int) -> Bool {
  guard Bool(_value: Builtin.isUnique(&buffer)) else { return false }
  Builtin.memcpy(fresh.start, buffer.start, (buffer.count &* stride)._value)
  buffer.count = 0
  return true
}
