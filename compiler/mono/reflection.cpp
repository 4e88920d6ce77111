// Writes the library's reflection intrinsics for one type at a time.
#include "mono/reflection.h"

#include "mono/deep/generalise.h"
#include "mono/deep/memory_layout.h"
#include "sema/noncopyable/noncopyable.h"

namespace apus::mono {
namespace {

/// The cases of the library's `_TypeKind`.
enum class Kind : uint8_t { Structure, Object, Enumeration, Tuple, Function, Metatype, Existential, Builtin };

Kind kindOf(Type type) {
  if (NominalDecl* decl = type->nominal())
    return decl->isStruct() ? Kind::Structure : decl->isEnum() ? Kind::Enumeration : Kind::Object;
  if (type->isAnyMetatype()) return Kind::Metatype;
  switch (type->kind) {
    case TypeKind::Tuple: return Kind::Tuple;
    case TypeKind::Function: return Kind::Function;
    case TypeKind::Existential: return Kind::Existential;
    default: return Kind::Builtin;
  }
}

Value* emitString(Emitter& emitter, StringRef text) {
  return emitter.emit(Opcode::StringLiteral, emitter.types.known(Known::String), {},
                      {.text = emitter.function.arena.copyText(text)});
}

/// Switches on `value`, and has `emitCase` write and end each case's block.
void forEachCase(Emitter& emitter, Value* value, function_ref<void(EnumCaseDecl&)> emitCase) {
  ArrayRef<EnumCaseDecl*> cases = emitter.types.queries.casesOf(*value->type->nominal());
  if (cases.empty()) {
    emitter.emit(Opcode::Unreachable, nullptr);
    return;
  }
  SmallVector<uint64_t> indices;
  SmallVector<Block*> blocks;
  for (EnumCaseDecl* enumCase : cases) {
    indices.push_back(enumCase->index);
    blocks.push_back(emitter.function.addBlock());
  }
  emitter.emit(Opcode::SwitchEnum, nullptr, value, {.cases = emitter.function.arena.copy(indices)}, blocks);
  for (auto [enumCase, block] : llvm::zip(cases, blocks)) {
    emitter.moveToEnd(*block);
    emitCase(*enumCase);
  }
}

/// Ends the function by running `emitCase` on the dynamic type of the first argument.
void dispatch(Emitter& emitter, StringRef stem, ArrayRef<Value*> arguments, Generator emitCase) {
  const FunctionType* type = emitter.function.type;
  Purpose purpose{stem.str(), {type->params().begin(), type->params().end()}};
  emitter.forward(emitter.specialiser.dispatcher(purpose, type, {.emitCase = std::move(emitCase)}),
                  arguments);
}

// MARK: Facts

void emitKind(Emitter& emitter, ArrayRef<Value*> arguments) {
  Type result = emitter.function.type->result();
  Type type = arguments[0]->type->children[0];
  auto index = static_cast<size_t>(
      kindOf(emitter.specialiser.deep ? emitter.specialiser.deep->outermost(type) : type));
  emitter.ret(emitter.makeEnum(result, *emitter.types.queries.casesOf(*result->nominal())[index]));
}

template <bool IsQualified>
void emitExactName(Emitter& emitter, ArrayRef<Value*> arguments) {
  Specialiser& specialiser = emitter.specialiser;
  RuntimeName name = runtimeName(specialiser, arguments[0]->type->children[0], IsQualified);
  SmallVector<StringRef, 2> pieces;
  StringRef(name.text).split(pieces, '\0');
  Value* text = emitString(emitter, pieces[0]);
  for (auto [variable, piece] : llvm::zip(name.variables, llvm::drop_begin(pieces))) {
    Value* type = emitter.metatype(variable);
    Function& nameOf = specialiser.libraryInstance(IsQualified ? "_qualifiedName" : "_shortName", type->type);
    SmallVector<Value*, 3> parts{text, emitter.call(nameOf, type), emitString(emitter, piece)};
    text = emitter.call(specialiser.libraryInstance("_extendName", {}), parts);
    for (Value* part : parts) emitter.destroy(part);
  }
  emitter.ret(text);
}

template <bool IsQualified>
void emitName(Emitter& emitter, ArrayRef<Value*> arguments) {
  Type metatype = arguments[0]->type;
  if (isa<MetatypeType>(metatype) && !emitter.specialiser.mayHaveSubclasses(metatype->children[0]))
    return emitExactName<IsQualified>(emitter, arguments);
  dispatch(emitter, IsQualified ? "apus.dynamicQualifiedName" : "apus.dynamicShortName", arguments,
           emitExactName<IsQualified>);
}

void emitCaseName(Emitter& emitter, ArrayRef<Value*> arguments) {
  forEachCase(emitter, arguments[0],
              [&](EnumCaseDecl& enumCase) { emitter.ret(emitString(emitter, enumCase.name.text())); });
}

void emitStorageTag(Emitter& emitter, ArrayRef<Value*> arguments) {
  Queries& queries = emitter.types.queries;
  SmallVector<EnumCaseDecl*> cases;
  for (bool hasPayload : {true, false})
    llvm::copy_if(queries.casesOf(*arguments[0]->type->nominal()), std::back_inserter(cases),
                  [&](EnumCaseDecl* each) { return (queries.payloadType(*each) != nullptr) == hasPayload; });
  forEachCase(emitter, arguments[0], [&](EnumCaseDecl& enumCase) {
    emitter.ret(
        emitter.integer(emitter.function.type->result(), llvm::find(cases, &enumCase) - cases.begin()));
  });
}

// MARK: Visiting. The arguments are a value and a visitor.

/// Shows `child`, which is borrowed or in memory, to `visitor`. A single payload may have an `innerLabel`.
void visit(Emitter& emitter, Value* child, StringRef label, Value* visitor, Name innerLabel = {}) {
  SmallVector<Value*, 4> temporaries;
  auto hold = [&](Value* owned) { return temporaries.emplace_back(owned); };
  // As with swiftc, what cannot be copied is shown as `()`.
  if (isNoncopyable(emitter.specialiser.sema, child->type, nullptr)) child = emitter.voidValue();
  if (child->isAddress) child = hold(emitter.load(Opcode::LoadCopy, child));
  if (const auto* storage = dyn_cast<ReferenceStorageType>(child->type))
    child = hold(emitter.emit(Opcode::StrongCopy, storage->inner(), child));

  SmallVector<Value*, 4> arguments{child, hold(emitString(emitter, label)), visitor};
  SmallVector<Type, 3> substitutions{child->type, visitor->type};
  if (innerLabel) {
    Type label =
        emitter.types.tuple({emitter.types.voidType(), emitter.types.voidType()}, {innerLabel, Name()});
    substitutions.push_back(label);
    arguments.append({hold(emitString(emitter, innerLabel.text())), emitter.metatype(label)});
  }
  Function& callee =
      emitter.specialiser.libraryInstance(innerLabel ? "_visitLabelled" : "_visit", substitutions);
  if (!emitter.types.isUninhabited(child->type)) emitter.call(callee, arguments);
  for (Value* temporary : llvm::reverse(temporaries)) emitter.destroy(temporary);
}

void visitPayload(Emitter& emitter, Value* payload, EnumCaseDecl& enumCase, Value* visitor) {
  visit(emitter, payload, enumCase.name.text(), visitor,
        enumCase.params.size() == 1 ? enumCase.params[0]->label : Name());
  emitter.ret(emitter.voidValue());
}

void emitVisitPayload(Emitter& emitter, Value* value, Value* visitor) {
  forEachCase(emitter, value, [&](EnumCaseDecl& enumCase) {
    if (!emitter.types.queries.payloadType(enumCase)) return emitter.ret(emitter.voidValue());
    Value* payload = emitter.enumData(Opcode::EnumData, value, enumCase);
    if (!isa<BoxType>(payload->type) || value->type->children.empty())
      return visitPayload(emitter, isa<BoxType>(payload->type) ? emitter.projectBox(payload) : payload,
                          enumCase, visitor);

    // A generic enum may hold ever bigger instances of itself, so only the boxes that get made are followed.
    Specialiser& specialiser = emitter.specialiser;
    Function& open = specialiser.dispatcher(
        {message("apus.visitCase{0}.", enumCase.index), {value->type, visitor->type}},
        emitter.types.function({payload->type, visitor->type}, {{}, {.isInOut = true}},
                               emitter.types.voidType(), {.convention = Convention::Thin}),
        {.emitCase = [&enumCase](Emitter& inner, ArrayRef<Value*> arguments) {
          visitPayload(inner, arguments[0], enumCase, arguments[1]);
        }});
    emitter.forward(open, {payload, visitor});
  });
}

void emitVisitChildren(Emitter& emitter, ArrayRef<Value*> arguments) {
  Value* value = arguments[0];
  NominalDecl* nominal = value->type->nominal();
  if (nominal && nominal->isEnum()) return emitVisitPayload(emitter, value, arguments[1]);
  if (nominal)
    for (auto [index, field] : llvm::enumerate(emitter.types.queries.storedProperties(*nominal)))
      visit(emitter,
            nominal->isClass() ? emitter.refElementAddr(value, *field) : emitter.project(value, index),
            field->name.text(), arguments[1]);
  if (const auto* tuple = dyn_cast<TupleType>(value->type))
    for (auto [index, label] : llvm::enumerate(tuple->labels))
      visit(emitter, emitter.project(value, index), label.text(), arguments[1]);
  emitter.ret(emitter.voidValue());
}

void emitVisitSelf(Emitter& emitter, ArrayRef<Value*> arguments) {
  visit(emitter, arguments[0], "", arguments[1]);
  emitter.ret(emitter.voidValue());
}

void emitVisitContents(Emitter& emitter, ArrayRef<Value*> arguments) {
  Type type = arguments[0]->type;
  if (!isa<ExistentialType>(type) && !isClass(type)) return emitVisitSelf(emitter, arguments);
  dispatch(emitter, "apus.visitDynamicContents", arguments, emitVisitSelf);
}

void emitVisitSuperclass(Emitter& emitter, ArrayRef<Value*> arguments) {
  if (Type superclass = emitter.types.superclassOf(arguments[0]->type))
    visit(emitter, emitter.emit(Opcode::ConvertBorrowed, superclass, arguments[0]), "", arguments[1]);
  emitter.ret(emitter.voidValue());
}

/// The arguments are a metatype and the library's `_FieldFinder`.
void emitSearchFields(Emitter& emitter, ArrayRef<Value*> arguments) {
  TypeContext& types = emitter.types;
  Type type = arguments[0]->type->children[0];
  auto offer = [&](size_t index, Type field, const llvm::Twine& name) {
    Value* step = emitString(emitter, ("." + name).str());
    auto offset = static_cast<int64_t>(emitter.specialiser.layoutOf(type).fields[index].offset);
    emitter.call(
        emitter.specialiser.libraryInstance("_searchField", field),
        {emitter.metatype(field), step, emitter.integer(types.known(Known::Int), offset), arguments[1]});
    emitter.destroy(step);
  };
  if (kindOf(type) == Kind::Structure)
    for (auto [index, field] : llvm::enumerate(types.queries.storedProperties(*type->nominal()))) {
      Type storage = types.fieldType(type, *field);
      if (!field->isObserved() && !isa<ReferenceStorageType>(storage))
        offer(index, storage, field->name.text());
    }
  if (const auto* tuple = dyn_cast<TupleType>(type))
    for (auto [index, element] : llvm::enumerate(tuple->children)) offer(index, element, llvm::Twine(index));
  emitter.ret(emitter.voidValue());
}

struct Intrinsic {
  StringRef name;
  void (*emit)(Emitter&, ArrayRef<Value*>);
  Needs needs = Needs::Constructors;
  sil::Inlining inlining = sil::Inlining::Transparent;
};

constexpr Intrinsic intrinsics[] = {
    {"apus.kind", emitKind, Needs::Signature},
    {"apus.shortName", emitName<false>},
    {"apus.qualifiedName", emitName<true>},
    {"apus.caseName", emitCaseName, Needs::Constructors, sil::Inlining::Default},
    {"apus.storageTag", emitStorageTag, Needs::Constructors, sil::Inlining::Default},
    {"apus.visitChildren", emitVisitChildren, Needs::Parts},
    {"apus.visitContents", emitVisitContents},
    {"apus.visitSuperclass", emitVisitSuperclass},
    {"apus.searchFields", emitSearchFields, Needs::Parts},
    {"apus.conforms", emitConforms, Needs::Conditions},
    {"apus.declaredLayout", emitDeclaredLayout, Needs::Parts, sil::Inlining::Default},
    {"apus.optionalDepth", emitOptionalDepth},
};

}  // namespace

void defineIntrinsic(Instance& instance, StringRef name) {
  for (const Intrinsic& intrinsic : intrinsics) {
    if (intrinsic.name != name) continue;
    instance.function->inlining = intrinsic.inlining;
    instance.recipe.needs = intrinsic.needs;
    instance.generate = intrinsic.emit;
  }
}

}  // namespace apus::mono
