#pragma once

#include "syntax/decl.h"

namespace apus::sil {

/// Which of a declaration's entry points is meant.
enum class Entry : uint8_t {
  Func,         ///< A function, closure, observer, enum case or top-level code.
  Allocator,    ///< An initialiser, given the metatype.
  Initializer,  ///< A class's designated initialiser, given the object.
  Getter,       ///< Accessors are named by their storage, whether or not they are written.
  Setter,
  Read,
  Modify,
  Destroyer,        ///< Of a class: runs `deinit` up the hierarchy, then destroys the stored properties.
  Deallocator,      ///< Consumes an object whose last reference has gone, or a value that cannot be copied.
  DefaultArgument,  ///< Of a `ParamDecl`.
  InitialValue,     ///< Of a `PatternBindingDecl` in a type.
  GlobalInit,       ///< Of a `PatternBindingDecl` that is global or static.
  Addressor,        ///< Of a variable that is global or static: initialises it once, and gives its address.
};

/// Names a function that lowering can make.
struct Ref {
  Decl* decl = nullptr;
  Entry entry = Entry::Func;

  explicit operator bool() const { return decl != nullptr; }
  bool operator==(const Ref&) const = default;
  std::pair<Decl*, unsigned> key() const { return {decl, static_cast<unsigned>(entry)}; }
};

}  // namespace apus::sil
