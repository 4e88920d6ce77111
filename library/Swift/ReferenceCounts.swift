// An object's counts, for experiments. The optimiser is free to change them.

@_silgen_name("swift_retainCount") public func _getRetainCount(_ object: AnyObject) -> UInt
@_silgen_name("swift_unownedRetainCount") public func _getUnownedRetainCount(_ object: AnyObject) -> UInt
@_silgen_name("swift_weakRetainCount") public func _getWeakRetainCount(_ object: AnyObject) -> UInt
