#include "opt/pass.h"

#include "sil/symbol.h"

namespace apus::opt {

PassContext::PassContext(Sema& sema, Program& program, Remarks* remarks, const OpenWorld* open)
    : sema(sema),
      types(sema.types),
      options(sema.context.options),
      program(program),
      remarks(remarks),
      open(open),
      lifetimes(sema, program) {}

Builder PassContext::before(Inst& inst) {
  Builder builder(types, *inst.block->function);
  builder.moveBefore(inst);
  return builder;
}

Builder PassContext::after(Inst& inst) {
  Builder builder(types, *inst.block->function);
  builder.moveAfter(inst);
  return builder;
}

Function& PassContext::addFunction(Function& origin, StringRef suffix, const FunctionType* type) {
  Function& function = *program.functions.emplace_back(std::make_unique<Function>(origin.arena));
  function.name = (symbolName(sema, origin) + "." + suffix).str();
  function.loc = origin.loc;
  function.type = type;
  function.hasOwnership = false;
  function.blocks.isPackable = origin.blocks.isPackable;
  return function;
}

void PassContext::markEnd(Builder& builder, Value* value) {
  if (isTrivial(value->type)) return;
  Lifetime lifetime = options.isOptimising() ? lifetimes.of(value->type) : Lifetime::Observable;
  if (lifetime != Lifetime::Free) addMarker(builder, value, lifetime == Lifetime::Observable);
}

}  // namespace apus::opt
