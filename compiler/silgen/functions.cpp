// The beginning and end of every function, and which kind of body each entry point gets.
#include "base/activity.h"
#include "sema/concurrency/concurrency.h"
#include "sil/cfg.h"
#include "silgen/emitter.h"

namespace apus::silgen {

Emitter::Emitter(Lowering& lowering, sil::Function& function)
    : FlowEmitter(lowering.sema.types, function), lowering(lowering), sema(lowering.sema) {}

void Emitter::emitProlog() {
  builder.loc = function.loc;
  Block& entry = *function.addEntry();
  builder.moveToEnd(entry);
  for (auto [argument, flags] : llvm::zip(entry.arguments, function.type->flags))
    if (flags.isConsuming && isNoncopyable(argument->type))
      parameters.push_back(own(builder.emit(Opcode::AliasValue, argument->type, argument)));
    else
      parameters.push_back(flags.isOwned ? own(argument) : Managed{argument});

  const LocalFunction* local = function.isThunk ? nullptr : lowering.locals.functionOf(*function.ref.decl);
  if (local) {
    bindCaptures(*local, ArrayRef(parameters).take_back(local->captures.size()));
    parameters.pop_back_n(local->captures.size());
  }
  bool isMain = source && source->funcKind == FuncKind::TopLevel;
  if (function.type->traits.throws || isMain) handler = {&newBlock(types.known(Known::Error)), 0};
}

void Emitter::finishFunction() {
  cleanups.clear();
  if (Destination thrown = std::exchange(handler, {})) {
    enter(*thrown.block);
    Value* error = thrown.block->arguments[0];
    if (function.type->traits.throws) {
      builder.emit(Opcode::Throw, nullptr, error);
    } else {
      callLibrary("_failUncaughtError", {}, Managed{error});
      builder.emit(Opcode::Unreachable, nullptr);
    }
  }
  sil::removeUnreachableBlocks(function);
}

void Emitter::emitReturn(Managed result) {
  bool isCoroutine = function.type->traits.coroutine != Coroutine::None;
  Scope scope(*this);
  if (!isCoroutine) result = coerce(result, function.type->result());
  Value* value = take(result);
  runCleanups(0);
  builder.ret(value);
}

Substitutions Emitter::ownSubstitutions() {
  const GenericSignature& generics = *function.signature;
  return types.intern(
      llvm::map_to_vector<4>(generics.identity, [&](Type param) { return generics.reduce(param); }));
}

void Emitter::bindParameters(FuncDecl& written) {
  SmallVector<ParamDecl*, 8> params(written.params);
  if (written.funcKind == FuncKind::DidSet && !lowering.takesOldValue(written)) params.clear();
  if (written.isAccessor()) llvm::append_range(params, paramsOf(*written.parent));
  for (auto [param, argument] : llvm::zip(params, parameters)) bindParameter(*param, argument);
  if (self && written.funcKind != FuncKind::Init) bindParameter(*self, parameters.back());
}

void Emitter::emitBody(FuncDecl& written) {
  bindParameters(written);
  emit(*written.body);
  if (!isReachable()) return;
  if (function.type->result()->isVoid() || function.type->traits.coroutine != Coroutine::None)
    return emitReturn(voidValue());
  builder.loc = written.body->closingBrace ? written.body->closingBrace : written.loc;
  // A last expression of the right type lacks only its `return`. Like swiftc, do not count a generic one.
  auto* last =
      written.body->statements.empty() ? nullptr : dyn_cast<ExprStmt>(written.body->statements.back());
  if (last && typeOf(*last->expr) == function.type->result() &&
      !last->expr->type->contains(TypeKind::GenericParam))
    builder.loc = last->loc;
  builder.emit(Opcode::Unreachable, nullptr, {}, {.flag = true});
}

void Emitter::emitGlobalInit(PatternBindingDecl& binding) {
  distribute(*binding.pattern, emitScoped(*binding.initialValue),
             [&](VarDecl& variable, Managed value) { bind(variable, value); });
  emitReturn(voidValue());
}

void Emitter::emitEntryPoint() {
  Activity activity(sema.context.sources, "lowering the function", function.loc);
  Decl& decl = *function.ref.decl;
  source = lowering.sourceOf(function.ref);
  if (source && source->body && !lowering.locals.functionOf(decl)) self = sema.selfParam(*source);
  Type openedSelf = self ? sema.openedSelfOf(*source) : nullptr;
  if (openedSelf && function.opened.empty()) return emitOpeningOfSelf(openedSelf);
  emitProlog();
  if (openedSelf) parameters.pop_back();
  switch (Entry entry = function.ref.entry) {
    case Entry::Func:
      if (auto* enumCase = dyn_cast<EnumCaseDecl>(&decl)) {
        emitReturn(makeCase(function.type->result(), *enumCase, ArrayRef(parameters).drop_back()));
      } else if (source->body) {
        emitBody(*source);
      } else {
        diagnostics.error(decl.loc, "'{0}' has no body", decl.name);
        builder.emit(Opcode::Unreachable, nullptr);
      }
      break;
    case Entry::Allocator:
      if (!source) {
        emitAllocator(cast<FuncDecl>(decl));
      } else if (source->body) {
        emitValueInitialiser(*source);
      } else {
        emitMemberwise(*source);
      }
      break;
    case Entry::Initializer: emitDesignatedInitialiser(*source); break;
    case Entry::Getter:
    case Entry::Setter:
    case Entry::Read:
    case Entry::Modify:
      if (source && source->body) {
        emitBody(*source);
      } else {
        emitAccessor(cast<StorageDecl>(decl), entry);
      }
      break;
    case Entry::Destroyer: emitDestroyer(cast<NominalDecl>(decl)); break;
    case Entry::Deallocator:
      if (decl.kind == DeclKind::Class) {
        emitDeallocator(cast<NominalDecl>(decl));
      } else {
        emitValueDestructor(cast<NominalDecl>(decl));
      }
      break;
    case Entry::Addressor:
      emitReturn(
          {builder.emit(Opcode::AddressToPointer, types.rawPointer(), globalAddress(cast<VarDecl>(decl)))});
      break;
    case Entry::GlobalInit: emitGlobalInit(cast<PatternBindingDecl>(decl)); break;
    default: emitReturn(emitScoped(*lowering.valueOf(function.ref)));
  }
  finishFunction();
}

void Emitter::visitActorOf(Decl& witness, Managed receiver) {
  WitnessActor actor = actorOfWitness(sema, witness);
  if (!actor.isReceiver && !actor.globalActor) return;
  Managed executor = actor.isReceiver
                         ? callLibrary("_executorOfActor", receiver.type(), load({{receiver.value}}))
                         : callLibrary("_executorOfGlobalActor", actor.globalActor,
                                       Managed{builder.metatype(actor.globalActor)});
  Value* origin = callLibrary("_hop", {}, executor).value;
  pushCleanup([this, origin] { callLibrary("_hop", {}, Managed{origin}); });
}

void Emitter::emitThunk(const Target& target) {
  emitProlog();
  SmallVector<Managed, 8> arguments(parameters);
  const auto* type = cast<FunctionType>(substitute(lowering.typeOf(target.ref), target.substitutions));
  // A global operator has no `self`, and a member that does not mutate can stand for one that may.
  if (!target.ref.decl->isMember())
    arguments.truncate(type->params().size());
  else if (arguments.back().value->isAddress && !type->flags.back().isInOut)
    arguments.back() = load({arguments.back()});

  if (function.type->traits.isAsync && !type->traits.isAsync)
    visitActorOf(*target.ref.decl, parameters.back());
  finishForwarding(call(target, arguments));
}

void Emitter::finishForwarding(Managed result) {
  if (function.type->traits.coroutine == Coroutine::None) {
    emitReturn(result);
  } else {
    emitYield(convert(result, function.type->result()).value);
    emitReturn(voidValue());
  }
  finishFunction();
}

}  // namespace apus::silgen
