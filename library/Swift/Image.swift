/// The value of `#dsohandle`: where the executable or shared library starts.
@_silgen_name("apus_image_start")
public func _imageStart() -> UnsafeRawPointer
