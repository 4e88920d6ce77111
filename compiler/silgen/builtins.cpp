// Calls of `@_builtin` functions.
#include "silgen/emitter.h"

namespace apus::silgen {

bool isBuiltin(InvokeExpr& call, StringRef name) {
  return call.callee->name == name && call.callee->attribute("_builtin");
}

Managed Emitter::emitBuiltin(InvokeExpr& call) {
  StringRef name = call.callee->name.text();
  if (name == "place") return emitRead(call);

  Type type = typeOf(call);
  Scope scope(*this);
  if (call.callee->file->module == objc::runtimeModule(sema)) {
    // Specialisation asks `Lowering::witness` for it, once the types are known.
    Target target{{call.callee}, lower(call.substitutions), Dispatch::Witness};
    return scope.finish(this->call(target, emitArguments(nullptr, call.arguments, nullptr)));
  }
  if (name == "_check" || name == "_trap") {
    auto* literal = dyn_cast<StringLiteralExpr>(call.arguments.back());
    if (!literal) diagnostics.error(call.loc, "the message of '{0}' must be a string literal", name);
    StringRef text = literal ? literal->value : "";
    if (name == "_trap") {
      trap(text);
      ensureBlock();
      return {builder.emit(Opcode::Undef, type)};
    }
    Value* holds = truthOf(emit(*call.arguments[0]).value);
    Value* fails =
        builder.builtin(sil::BuiltinId::Xor, holds->type, {holds, builder.integer(holds->type, APInt(1, 1))},
                        types.intern(holds->type));
    builder.emit(Opcode::CondFail, nullptr, fails, {.text = text});
    return voidValue();
  }

  SmallVector<Expr*, 4> operands;
  ArrayRef<Type> params = cast<FunctionType>(sema.typeOf(*call.callee))->params();
  for (auto [argument, param] : llvm::zip(call.arguments, params)) {
    bool namesClass = name == "allocWithTail" && !isa<TypeExpr>(argument);
    if (isa<MetatypeType>(param) && !namesClass) {
      emitIgnored(*argument);
    } else {
      operands.push_back(argument);
    }
  }
  auto arguments = emitArguments(nullptr, operands, nullptr);
  Substitutions substitutions = types.intern(lower(call.substitutions));
  auto pointee = [&] {
    return builder.emit(Opcode::PointerToAddress, substitutions[0], arguments.back().value);
  };

  if (name == "take") return scope.finish(own(builder.load(Opcode::LoadTake, pointee())));
  if (name == "_alias") return scope.finish(own(builder.emit(Opcode::AliasValue, type, arguments[0].value)));
  if (name == "addressOf") return {builder.emit(Opcode::AddressToPointer, type, arguments[0].value)};
  if (name == "initialize") {
    builder.storeInit(take(arguments[0]), pointee());
  } else if (name == "_discard") {
    builder.emit(Opcode::ForgetValue, nullptr, take(arguments[0]), {.flag = true});
  } else if (name == "destroy") {
    builder.emit(Opcode::DestroyAddr, nullptr, pointee());
  } else if (name == "fixLifetime") {
    builder.emit(Opcode::FixLifetime, nullptr, arguments[0].value);
  } else if (std::optional<sil::BuiltinId> id = sil::builtinNamed(name)) {
    auto values = llvm::map_to_vector<4>(arguments, [](Managed each) { return each.value; });
    return scope.finish(own(builder.builtin(*id, type, values, substitutions)));
  } else {
    diagnostics.error(call.loc, "there is no builtin '{0}'", name);
    return {builder.emit(Opcode::Undef, type)};
  }
  return voidValue();
}

}  // namespace apus::silgen
