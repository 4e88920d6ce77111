// Manifests import this to declare a macro. `Target.macro` is in PackageDescription, and is refused only when it is needed.
@_exported import PackageDescription
