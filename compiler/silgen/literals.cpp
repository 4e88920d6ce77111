#include "llvm/Support/Error.h"
#include "llvm/Support/Path.h"
#include "silgen/emitter.h"

namespace apus::silgen {

bool Emitter::isLiteral(Expr& expr) {
  if (!expr.type) return false;
  if (auto* call = dyn_cast<InvokeExpr>(&expr))
    return isa<EnumCaseDecl>(call->callee) && call->arguments.empty() &&
           isa_and_nonnull<TypeExpr>(call->self);
  return isa<IntegerLiteralExpr, FloatLiteralExpr, BooleanLiteralExpr, StringLiteralExpr>(expr);
}

Managed Emitter::emitLiteral(Expr& literal, Type type) {
  if (auto* call = dyn_cast<InvokeExpr>(&literal))
    return makeCase(type, *cast<EnumCaseDecl>(call->callee), {});
  if (auto* text = dyn_cast<StringLiteralExpr>(&literal)) {
    bool isCharacter = types.is(type, Known::Character);
    Value* string = builder.emit(Opcode::StringLiteral, isCharacter ? types.known(Known::String) : type, {},
                                 {.text = text->value});
    return own(isCharacter ? builder.aggregate(type, string) : string);
  }
  if (auto* truth = dyn_cast<BooleanLiteralExpr>(&literal))
    return {builder.integer(type, APInt(1, truth->value ? 1 : 0))};
  return {emitNumber(literal, type)};
}

Value* Emitter::emitNumber(Expr& literal, Type type) {
  const auto* builtin = isa<BuiltinType>(type) ? cast<BuiltinType>(type) : types.wrappedBuiltin(type);
  auto* integer = dyn_cast<IntegerLiteralExpr>(&literal);
  if (builtin->builtin == BuiltinKind::Integer)
    return builder.integer(type, integer->value()->sextOrTrunc(builtin->bits));

  constexpr auto nearest = llvm::APFloat::rmNearestTiesToEven;
  llvm::APFloat number(builtin->bits == 32   ? llvm::APFloat::IEEEsingle()
                       : builtin->bits == 64 ? llvm::APFloat::IEEEdouble()
                                             : llvm::APFloat::x87DoubleExtended());
  if (integer) {
    number.convertFromAPInt(*integer->value(), true, nearest);
  } else {
    auto& real = cast<FloatLiteralExpr>(literal);
    llvm::cantFail(number.convertFromString(real.digits, nearest));
    if (real.isNegative) number.changeSign();
  }
  const APInt* bits = sema.context.arena.make<APInt>(number.bitcastToAPInt());
  Value* value = builder.emit(Opcode::FloatLiteral, builtin, {}, {.integer = bits});
  return type == builtin ? value : builder.aggregate(type, value);
}

Managed Emitter::emitArray(ArrayLiteralExpr& literal) {
  Type element = typeOf(literal)->children[0];
  Type word = types.builtinInteger(64);
  Scope scope(*this);
  // Whatever could leave early runs before there is a half-filled array to clean up.
  auto values = llvm::map_to_vector<8>(
      literal.elements, [&](Expr* each) { return isLiteral(*each) ? Managed() : emitScoped(*each); });

  Managed count{builder.integer(word, static_cast<int64_t>(values.size()))};
  auto parts = destructure(callLibrary("_allocateUninitializedArray", element, count));
  Value* first = parts[1].value;
  for (auto [index, value] : llvm::enumerate(values)) {
    Value* pointer = first;
    if (index != 0) {
      Value* offset = builder.integer(word, static_cast<int64_t>(index));
      pointer = builder.builtin(sil::BuiltinId::OffsetElements, first->type, {first, offset},
                                types.intern(element));
    }
    Value* stored = value.value ? take(value) : emitOwned(*literal.elements[index]);
    builder.storeInit(stored, builder.emit(Opcode::PointerToAddress, element, pointer));
  }
  return scope.finish(parts[0]);
}

void Emitter::addSourcePosition(SmallVectorImpl<Managed>& arguments) {
  SourcePosition position = sema.context.sources.positionOf(builder.loc);
  SourceFile* file = function.ref.decl->file;
  std::string name;
  if (position.buffer && file)
    name = message("{0}/{1}", file->module->name, llvm::sys::path::filename(position.buffer->path));
  StringRef text = sema.context.arena.copyText(name);

  ArrayRef<Decl*> initialisers =
      sema.lookupMember(*sema.known(Known::StaticString), sema.context.name("init"));
  Decl* initialiser = *llvm::find_if(initialisers, [](Decl* each) {
    return !paramsOf(*each).empty() && paramsOf(*each)[0]->label == "_builtinStringLiteral";
  });
  Managed parts[] = {
      {builder.emit(Opcode::StringLiteral, types.rawPointer(), {}, {.text = text})},
      {builder.integer(types.builtinInteger(64), static_cast<int64_t>(text.size()))},
      {builder.integer(types.builtinInteger(1), APInt(1, llvm::isASCII(text) ? 1 : 0))},
      {builder.metatype(types.known(Known::StaticString))},
  };
  arguments.push_back(call({{initialiser, Entry::Allocator}}, parts));
  arguments.push_back({builder.integer(types.known(Known::UInt), position.line)});
}

}  // namespace apus::silgen
