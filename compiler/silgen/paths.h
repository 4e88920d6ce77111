// The way to a place that can be read, modified or assigned.
#pragma once

#include "silgen/cleanups.h"
#include "silgen/lowering.h"

namespace apus::silgen {

/// One step of the way to a place. Every operand has been evaluated, but nothing has been accessed yet.
struct Step {
  enum Kind : uint8_t {
    Root,      ///< `root`: a value, or an address.
    Global,    ///< The global or static `decl`.
    Element,   ///< The field or tuple element at `index`.
    Property,  ///< The stored property `decl` of an object.
    Strong,    ///< What a weak or unowned reference refers to.
    Force,
    Open,
    Convert,
    Accessor,  ///< Calls an accessor of `decl`, with the steps before as `self`.
  };

  Kind kind;
  Type type = nullptr;
  StorageDecl* decl = nullptr;
  Managed root;
  bool isShared = false;  ///< For `Root`: other code could write to it.
  unsigned index = 0;
  Expr* syntax = nullptr;
  Substitutions substitutions;
  Dispatch dispatch = Dispatch::Direct;
  SmallVector<Managed, 2> indices;
};
using Path = SmallVector<Step, 4>;

/// What reading a path gives: a value, or the address of one.
struct Source {
  Managed contents;
  bool isShared = false;  ///< It is valid only until unknown code runs.
};

}  // namespace apus::silgen
