// Makes values from literals. The library's own numbers, `Bool`, `String` and `Array` become constants or
// instructions; every other type is made through its literal protocol.

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Path.h"
#include "sema/body/tree_builder.h"
#include "sema/solver/solver.h"

namespace apus {

/// Calls `type`'s initialiser from `protocol` with the value that `make` gives for its literal type.
Expr* TreeBuilder::throughProtocol(Known protocol, StringRef label, StringRef associatedType, Type type,
                                   function_ref<Expr*(Type)> make) {
  return invokeRequirement(*sema.known(protocol), "init", label, type, nullptr,
                           make(member(type, associatedType)));
}

Expr* TreeBuilder::fromBuiltin(StringRef kind, Type type, ArrayRef<Expr*> arguments) {
  auto& protocol = cast<NominalDecl>(sema.libraryDecl(message("_ExpressibleByBuiltin{0}Literal", kind)));
  return invokeRequirement(protocol, "init", message("_builtin{0}Literal", kind), type, nullptr, arguments);
}

template <class T>
static Expr* retyped(Arena& arena, const Expr& literal, Type type) {
  T* copy = arena.make<T>(cast<T>(literal));
  copy->type = type;
  return copy;
}

/// Makes a number of the library's, or of a generic type that can only be one.
Expr* TreeBuilder::number(Expr& literal, Type type) {
  Arena& arena = sema.context.arena;
  const BuiltinType* builtin = types.wrappedBuiltin(type);
  if (isa<FloatLiteralExpr>(literal)) {
    if (builtin) return retyped<FloatLiteralExpr>(arena, literal, type);
    return fromBuiltin("Float", type,
                       retyped<FloatLiteralExpr>(arena, literal, types.builtin(BuiltinKind::Float)));
  }
  auto& written = cast<IntegerLiteralExpr>(literal);
  if (type->nominal() && type->nominal()->name == "StaticBigInt" &&
      type->nominal()->file->module->isLibrary) {
    StringRef digits = arena.copyText(message("{0}{1}", written.isNegative ? "-" : "", written.digits));
    return initialiseFrom(string(digits, types.known(Known::StaticString)), type, "_digits");
  }
  std::optional<APInt> value = written.value();
  if (!value && builtin && builtin->builtin == BuiltinKind::Float && !written.digits.starts_with("0")) {
    auto* large = expr<FloatLiteralExpr>(type);
    large->digits = written.digits;
    large->isNegative = written.isNegative;
    return large;
  }
  bool fits = value.has_value();
  if (value && builtin && builtin->builtin == BuiltinKind::Integer)
    fits = type->nominal()->name.text().starts_with("U")
               ? !value->isNegative() && value->isIntN(builtin->bits)
               : value->isSignedIntN(builtin->bits);
  if (!fits) {
    sema.context.diagnostics.error(literal.loc, "integer literal '{0}{1}' overflows when stored into '{2}'",
                                   written.isNegative ? "-" : "", written.digits, type);
  }
  if (builtin) return retyped<IntegerLiteralExpr>(arena, literal, type);
  return fromBuiltin("Integer", type, retyped<IntegerLiteralExpr>(arena, literal, types.builtinInteger(256)));
}

Expr* TreeBuilder::boolean(bool value) {
  auto* made = expr<BooleanLiteralExpr>(types.known(Known::Bool));
  made->value = value;
  return made;
}

Expr* TreeBuilder::integer(uint64_t value, Type type) {
  auto* made = expr<IntegerLiteralExpr>(type);
  made->digits = sema.context.arena.copyText(std::to_string(value));
  return made;
}

Expr* TreeBuilder::string(StringRef text, Type type) {
  auto* made = expr<StringLiteralExpr>(type);
  made->value = text;
  if (!type || types.is(type, Known::String) || types.is(type, Known::Character)) return made;

  const GenericSignature& signature = sema.signatureOf(site.decl);
  struct Level {
    Known protocol;
    StringRef kind, label;
  };
  static constexpr Level levels[] = {
      {Known::ExpressibleByStringLiteral, "String", "stringLiteral"},
      {Known::ExpressibleByExtendedGraphemeClusterLiteral, "ExtendedGraphemeCluster",
       "extendedGraphemeClusterLiteral"},
      {Known::ExpressibleByUnicodeScalarLiteral, "UnicodeScalar", "unicodeScalarLiteral"}};
  const Level& level = *llvm::find_if(levels, [&](const Level& each) {
    return &each == &levels[2] || signature.conforms(type, *sema.known(each.protocol));
  });
  auto make = [&](Type literalType) -> Expr* {
    if (types.is(literalType, Known::String)) return string(text, literalType);
    if (&level == &levels[2]) {
      llvm::UTF32 scalar = 0;
      const llvm::UTF8* next = text.bytes_begin();
      llvm::convertUTF8Sequence(&next, text.bytes_end(), &scalar, llvm::strictConversion);
      return fromBuiltin(level.kind, literalType, integer(scalar, types.builtinInteger(32)));
    }
    made->type = types.rawPointer();
    auto* isASCII = expr<BooleanLiteralExpr>(types.builtinInteger(1));
    isASCII->value = llvm::isASCII(text);
    return fromBuiltin(level.kind, literalType,
                       {made, integer(text.size(), types.builtinInteger(64)), isASCII});
  };
  if (types.is(type, Known::StaticString)) return make(type);
  return throughProtocol(level.protocol, level.label, message("{0}LiteralType", level.kind), type, make);
}

Expr* TreeBuilder::literal(Expr& literal, Type type) {
  type = withoutDynamicSelf(types, type);
  Known protocol = literalProtocolOf(literal);
  auto makeNumber = [&](Type literalType) { return number(literal, literalType); };
  switch (literal.kind) {
    case ExprKind::IntegerLiteral:
      return types.wrappedBuiltin(type)
                 ? makeNumber(type)
                 : throughProtocol(protocol, "integerLiteral", "IntegerLiteralType", type, makeNumber);
    case ExprKind::FloatLiteral:
      return types.wrappedBuiltin(type)
                 ? makeNumber(type)
                 : throughProtocol(protocol, "floatLiteral", "FloatLiteralType", type, makeNumber);
    case ExprKind::BooleanLiteral: {
      auto make = [&](Type literalType) {
        if (types.is(literalType, Known::Bool))
          return retyped<BooleanLiteralExpr>(sema.context.arena, literal, literalType);
        return fromBuiltin("Boolean", literalType,
                           retyped<BooleanLiteralExpr>(sema.context.arena, literal, types.builtinInteger(1)));
      };
      return types.is(type, Known::Bool)
                 ? make(type)
                 : throughProtocol(protocol, "booleanLiteral", "BooleanLiteralType", type, make);
    }
    case ExprKind::NilLiteral:
      if (types.optionalWrapped(type))
        return invoke(*sema.casesOf(*type->nominal())[0], type->children, typeValue(type), {});
      return invokeRequirement(*sema.known(protocol), "init", "nilLiteral", type, nullptr,
                               tuple(types.voidType(), {}));
    default: return string(cast<StringLiteralExpr>(literal).value, type);
  }
}

Expr* TreeBuilder::collection(Known protocol, Type type, Expr* elements) {
  if (elements->type == type) return elements;
  StringRef label = protocol == Known::ExpressibleByArrayLiteral ? "arrayLiteral" : "dictionaryLiteral";
  return invokeRequirement(*sema.known(protocol), "init", label, type, nullptr, elements);
}

/// What `#function` says inside `decl`.
static std::string functionNameAt(Site site) {
  for (Decl* decl = site.decl; decl; decl = decl->parent) {
    auto* function = dyn_cast<FuncDecl>(decl);
    if (function && (function->isAccessor() || function->funcKind == FuncKind::Closure ||
                     function->funcKind == FuncKind::TopLevel))
      continue;
    if (function && function->funcKind == FuncKind::Deinit) return "deinit";
    if (decl->name) return fullNameOf(*decl);
  }
  return site.file->module->name.text().str();
}

Expr* TreeBuilder::magicLiteral(const MagicLiteralExpr& magic) {
  SourcePosition position = sema.context.sources.presentedPositionOf(loc);
  StringRef name = magic.name.text(), path = (position.buffer ? position.buffer : site.file->buffer)->path;
  if (name == "isolation") return invokeLibrary("_currentIsolation", {}, {});
  if (name == "dsohandle") return invokeLibrary("_imageStart", {}, {});
  if (name == "line" || name == "column")
    return integer(name == "line" ? position.line : position.column, nullptr);
  std::string id = message("{0}/{1}", site.file->module->name, llvm::sys::path::filename(path));
  std::string text = name == "fileID" || site.file->module->isLibrary ? id : path.str();
  if (name == "function")
    text = functionNameAt(site);
  else if (name == "_sourceLocation")
    text = message("{0}:{1}:{2}:{3}", position.line, position.column, id, text);
  return string(sema.context.arena.copyText(text), nullptr);
}

}  // namespace apus
