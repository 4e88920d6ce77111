// Enters a body that is generic in its class's `Self`. See sema/decls/opened_self.cpp.
#include "sil/symbol.h"
#include "silgen/emitter.h"

namespace apus {

sil::Function& Lowering::addBodyWithOpenedSelf(sil::Function& function, Type opened) {
  const FunctionType& type = *function.type;
  SmallVector<Type, 8> params(type.params());
  SmallVector<ParamFlags, 8> flags(type.flags);
  params.push_back(sema.types.metatype(opened));
  flags.emplace_back();
  sil::Function& body = makeFunction(
      function.ref, sema.types.function(params, flags, type.result(), type.traits, type.thrown()),
      *function.signature);
  body.name = sil::symbolName(sema, function.ref) + ".self";
  body.opened = sema.types.intern(opened);
  openedBodies[&function] = &body;
  return body;
}

void silgen::Emitter::emitOpeningOfSelf(Type opened) {
  sil::Function& body = lowering.addBodyWithOpenedSelf(function, opened);
  Emitter(lowering, body).emitEntryPoint();

  emitProlog();
  // In a designated initialiser that can fail, a flag follows `self`.
  Value* receiver = ArrayRef(parameters).drop_back(function.type->flags.back().isInOut ? 1 : 0).back().value;
  if (!receiver->type->isAnyMetatype())
    receiver = builder.emit(Opcode::ValueMetatype, types.metatype(receiver->type), receiver);
  Value* erased =
      builder.emit(Opcode::InitExistential, types.existentialMetatype(opened->children[0]), receiver);
  SmallVector<Managed, 8> arguments(parameters);
  arguments.push_back(open({erased}, types.metatype(opened)));
  SmallVector<Type, 4> substitutions(ownSubstitutions());
  substitutions.push_back(opened);
  finishForwarding(apply(builder.functionRef(body, substitutions), arguments, true));
}

}  // namespace apus
