// Types as SIL shows them: with how each parameter is passed.
#include "sil/builder.h"
#include "sil/print_parts.h"
#include "sil/spellings.h"

namespace apus::sil {
namespace {

/// How one parameter or result is passed, or nothing if that needs no saying.
StringRef passing(TypeContext& types, Type type, bool isOwned, bool isOpaque) {
  if (isOpaque) return isOwned ? "@in " : "@in_guaranteed ";
  if (isOwned) return "@owned ";
  return isTrivial(types, type) ? "" : "@guaranteed ";
}

bool isMethod(Ref ref) {
  if (ref.entry >= Entry::DefaultArgument) return false;
  const Decl* member = isa_and_nonnull<StorageDecl>(ref.decl->parent) ? ref.decl->parent : ref.decl;
  const auto* function = dyn_cast<FuncDecl>(ref.decl);
  return (member->isMember() || isa<NominalDecl>(member)) &&
         !(function && function->funcKind == FuncKind::Closure);
}

}  // namespace

TypePrinter::Callee TypePrinter::calleeOf(const Value& value) {
  const auto* inst = dyn_cast<Inst>(&value);
  if (!inst) return {};
  if (inst->opcode == Opcode::FunctionRef && inst->function) return {inst->function->ref, inst->function};
  return {inst->opcode == Opcode::ClassMethod || inst->opcode == Opcode::WitnessMethod ? inst->member
                                                                                       : Ref()};
}

void TypePrinter::printPlain(Type type) {
  // Only the metatype of a class, or of what may be one, takes up space.
  if (reader && type && type->isAnyMetatype()) {
    Type instance = type->children[0];
    bool isThick = isa<ExistentialMetatypeType>(type) || instance->isAbstract() ||
                   (instance->nominal() && instance->nominal()->isClass());
    out << (isThick ? "@thick " : "@thin ");
  }
  if (type) out << (isExact ? spelledExactly(sema, type) : type);
}

void TypePrinter::print(Type type, Callee callee) {
  const auto* function = dyn_cast_or_null<FunctionType>(type);
  bool isMessageThunk = reader && callee.function && callee.function->isThunk && function &&
                        function->traits.convention == Convention::C;
  if (!function || (function->traits.convention != Convention::Thin && !isMessageThunk))
    return printPlain(type);

  if (!reader) callee = {};
  auto* protocol = callee.ref ? dyn_cast_or_null<NominalDecl>(callee.ref.decl->parent) : nullptr;
  if (protocol && !protocol->isProtocol()) protocol = nullptr;
  FunctionTraits traits = function->traits;
  out << (traits.coroutine != Coroutine::None ? "@yield_once " : "") << "@convention(";
  if (protocol && !isMessageThunk)
    out << "witness_method: " << protocol->name;
  else
    out << (isMessageThunk ? "objc_method" : callee.ref && isMethod(callee.ref) ? "method" : "thin");
  out << ") (";

  // The callee may know less of a type than its caller does.
  const Function* origin = callee.function;
  if (origin && origin->type->children.size() != type->children.size()) origin = nullptr;
  auto isOpaqueAt = [&](size_t index) {
    if (!reader) return false;
    if (protocol && index + 1 == function->params().size() && !type->children[index]->isAnyMetatype())
      return !sema.requiresClass(*protocol);
    return origin ? isOpaque(sema, *origin, origin->type->children[index])
                  : isOpaque(sema, *reader, type->children[index]);
  };
  llvm::ListSeparator comma;
  for (auto [index, param, flags] : llvm::enumerate(function->params(), function->flags)) {
    out << comma << (flags.isInOut ? "@inout " : passing(sema.types, param, flags.isOwned, isOpaqueAt(index)))
        << (flags.isConsuming ? "__owned " : "") << (flags.isVariadic ? "@variadic " : "")
        << (flags.isAutoclosure ? "@autoclosure " : "") << (flags.isNonEscaping ? "@noescape " : "");
    printPlain(param);
  }
  out << ')' << (traits.isAsync ? " async" : "") << (traits.throws ? " throws" : "");
  if (traits.throws && function->thrown() != sema.types.known(Known::Error)) {
    out << '(';
    printPlain(function->thrown());
    out << ')';
  }
  out << " -> ";
  if (traits.coroutine != Coroutine::None)
    out << (traits.coroutine == Coroutine::Modify ? "@yields @inout " : "@yields ");
  else if (isOpaqueAt(function->params().size()))
    out << "@out ";
  else if (reader && !isTrivial(sema.types, function->result()))
    out << "@owned ";
  printPlain(function->result());
}

void TypePrinter::print(Substitutions substitutions) {
  if (substitutions.empty()) return;
  out << '<';
  llvm::interleaveComma(substitutions, out,
                        [&](Type type) { out << (isExact ? spelledExactly(sema, type) : type); });
  out << '>';
}

}  // namespace apus::sil
