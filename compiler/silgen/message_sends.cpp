// Sends messages, and makes the functions through which the message runtime sees the program.
#include "sema/objc/mentions.h"
#include "silgen/emitter.h"
#include "types/layout.h"

namespace apus::silgen {

namespace {

char encodingOf(Type type) {
  if (type->isVoid()) return 'v';
  if (type->isAnyMetatype()) return '#';
  NominalDecl* nominal = type->nominal();
  if (!nominal || !isInLibrary(*nominal)) return '@';
  return llvm::StringSwitch<char>(nominal->name.text())
      .Case("Bool", 'B')
      .Case("Int8", 'c')
      .Case("UInt8", 'C')
      .Case("Int16", 's')
      .Case("UInt16", 'S')
      .Case("Int32", 'i')
      .Case("UInt32", 'I')
      .Cases({"Int", "Int64"}, 'q')
      .Cases({"UInt", "UInt64"}, 'Q')
      .Case("Float", 'f')
      .Case("Double", 'd')
      .Case("Selector", ':')
      .Default('@');
}

/// Whether an initialiser is found through a metatype that may stand for a class made at run time.
bool mayMakeUndeclared(Sema& sema, Ref member, Expr* self) {
  if (member.entry != Entry::Allocator || !self || isa<TypeExpr>(withoutConversions(*self))) return false;
  NominalDecl* root = sema.nominalOf(member.decl->parent);
  while (Type superclass = root->isClass() ? sema.superclassOf(*root) : nullptr) root = superclass->nominal();
  return root->name == "NSObject" && root->file->module == objc::runtimeModule(sema);
}

/// The class in which Foundation boxes numbers, if the program has it.
Type numberClass(Sema& sema) {
  ModuleDecl* foundation = objc::libraryModule(sema, "Foundation");
  ArrayRef<Decl*> found =
      foundation ? sema.lookupInModule(*foundation, sema.context.name("NSNumber")) : ArrayRef<Decl*>();
  return found.empty() ? nullptr : sema.typeOf(*found.front());
}

}  // namespace

Dispatch Emitter::dispatchFor(Ref member, Expr*& self, bool isSuper) {
  Dispatch dispatch = lowering.dispatchOf(member);
  if (Expr* object = objc::lookupReceiver(self); object && objc::isObjC(sema, *member.decl)) {
    self = object;
    return Dispatch::Message;
  }
  if (dispatch == Dispatch::VTable && mayMakeUndeclared(sema, member, self)) return Dispatch::Message;
  if (dispatch != Dispatch::Message) return isSuper ? Dispatch::Direct : dispatch;
  // A message needs only the object, so there is no call for opening an existential.
  if (auto* opening = dyn_cast_or_null<ConversionExpr>(self);
      opening && opening->conversion == Conversion::Open)
    self = opening->operand;
  return isSuper ? Dispatch::SuperMessage : dispatch;
}

Managed Emitter::callRuntime(StringRef name, Substitutions substitutions, ArrayRef<Managed> arguments) {
  return call({{&objc::runtimeDecl(sema, name)}, substitutions}, arguments);
}

Managed Emitter::selectorValue(Ref entry) {
  Type type = sema.typeOf(objc::runtimeDecl(sema, "Selector"));
  return {builder.integer(type, static_cast<int64_t>(lowering.messages.selectorOf(entry)))};
}

Managed Emitter::classValue(Type classType) {
  return coerce({builder.metatype(classType)}, types.existentialMetatype(types.existential({}, true)));
}

Value* Emitter::reinterpret(Value* value, Type type) {
  return builder.builtin(sil::BuiltinId::Reinterpret, type, value, {value->type, type});
}

Managed Emitter::send(const Target& target, ArrayRef<Managed> arguments, bool canThrow) {
  Type anyObject = types.existential({}, true);
  Managed receiver = arguments.back();
  if (target.ref.entry == Entry::Allocator) {
    Managed made = call({target.ref, target.substitutions, Dispatch::VTable}, arguments, canThrow);
    callRuntime("_finishInstance", types.intern(made.type()),
                {{made.value}, coerce(receiver, types.existentialMetatype(anyObject))});
    return made;
  }
  bool isSuper = target.dispatch == Dispatch::SuperMessage;
  auto& rootClass = cast<NominalDecl>(objc::runtimeDecl(sema, "NSObject"));
  StringRef finder = isSuper ? "_findInSuperOfObject" : "_findInObject";
  Substitutions substitutions;
  if (receiver.type()->isAnyMetatype()) {
    finder = isSuper ? "_findInSuperOfClass" : "_findInClass";
    receiver = coerce(receiver, types.existentialMetatype(anyObject));
  } else if (Type root =
                 receiver.type()->nominal() ? types.asInstanceOf(receiver.type(), rootClass) : nullptr;
             root && !isSuper) {
    finder = "_findInNSObject";
    receiver = convert(receiver, root);
  } else {
    if (receiver.type()->nominal() && !isSuper) finder = "_findInOtherClass";
    if (receiver.type()->isAnyExistential()) receiver = coerce({receiver.value}, anyObject);
    substitutions = types.intern(receiver.type());
  }

  SmallVector<Value*, 3> operands{receiver.value, selectorValue(target.ref).value};
  if (isSuper) {
    Decl* container = function.ref.decl;
    while (!isa<ContainerDecl>(container)) container = container->parent;
    operands.push_back(classValue(types.superclassOf(sema.typeOf(*container))).value);
  }
  sil::Function& find = lowering.declare({&objc::runtimeDecl(sema, finder)});
  Value* found =
      builder.emit(isSuper ? Opcode::ObjCSuperMethod : Opcode::ObjCMethod, find.type->result(), operands,
                   {.member = target.ref, .function = &find, .substitutions = substitutions});
  // The method is given only the object's address.
  pushCleanup(Opcode::FixLifetime, receiver.value);

  const FunctionType& method = *lowering.typeOf(target.ref);
  Type type = lowering.messages.implementationType(types.rawPointer(), method.params().drop_back(), method);
  SmallVector<Managed, 8> passed{{builder.project(found, 1)}, {operands[1]}};
  llvm::append_range(passed, arguments.drop_back());
  return apply(reinterpret(builder.project(found, 0), substitute(type, target.substitutions)), passed,
               canThrow);
}

void Emitter::emitMessageThunk() {
  emitProlog();
  SmallVector<Managed, 8> arguments(ArrayRef(parameters).drop_front(2));
  Managed receiver = parameters[0];
  if (function.ref.decl->isStatic())
    receiver =
        callRuntime("_metatypeOfReceiver", types.metatype(sema.typeOf(*function.ref.decl->parent)), receiver);
  arguments.push_back(receiver);
  emitReturn(call({function.ref, ownSubstitutions()}, arguments));
  finishFunction();
}

Managed Emitter::implementationValue(Value* code) {
  return {reinterpret(code, sema.typeOf(objc::runtimeDecl(sema, "IMP")))};
}

Managed Emitter::signatureOf(const FunctionType& implementation) {
  SmallVector<Type, 3> parts(implementation.params().drop_front(2));
  bool hasInOut = llvm::any_of(implementation.flags, [](ParamFlags flags) { return flags.isInOut; });
  if (parts.size() > 2 || hasInOut || implementation.traits.throws)
    return callRuntime("_makeSignature", {}, {});
  std::string name = message("_makeSignature{0}", parts.size());
  parts.push_back(implementation.result());
  return callRuntime(name, parts, Managed{builder.metatype(types.tuple(parts))});
}

Managed Emitter::stringValue(StringRef text) {
  return own(builder.emit(Opcode::StringLiteral, types.known(Known::String), {},
                          {.text = sema.context.arena.copyText(text)}));
}

void Emitter::describeClass(Type classType, Managed record) {
  NominalDecl* classDecl = classType->nominal();
  if (!classDecl || !classDecl->isClass()) return;
  if (Type superclass = types.superclassOf(classType))
    callRuntime("_setSuperclass", {}, {record, classValue(superclass)});
  if (const Attribute* named = classDecl->attribute("objc"); named && !named->argumentText.empty())
    callRuntime("_setClassName", {}, {record, stringValue(named->argumentText)});

  for (Decl* member : objc::exposedMembers(sema, *classDecl)) {
    if (isInLibrary(*member) && !objc::isMessage(sema, *member) &&
        !lowering.messages.mentionedSelectors().contains(objc::selectorOf(sema, *member)))
      continue;
    for (Ref entry : lowering.messages.entriesOf(*member)) {
      Scope scope(*this);
      Value* code = builder.functionRef(lowering.messages.thunk(entry), classType->children);
      const auto& type = *cast<FunctionType>(code->type);
      std::string encoding{encodingOf(type.result()), '@'};
      for (Type param : type.params().drop_front()) encoding += encodingOf(param);
      Managed isStatic{builder.integer(types.known(Known::Bool), APInt(1, member->isStatic() ? 1 : 0))};
      callRuntime("_addDeclaredMethod", {},
                  {record, isStatic, selectorValue(entry), implementationValue(code), stringValue(encoding),
                   signatureOf(type)});
    }
  }
}

void Emitter::emitBlockAdapter(Type block) {
  emitProlog();
  SmallVector<Managed, 8> arguments(parameters);
  arguments.erase(arguments.begin() + 1);
  if (Type receiver = cast<FunctionType>(block)->params()[0]; receiver->isAnyMetatype())
    arguments[0] = callRuntime("_metatypeOfReceiver", receiver, arguments[0]);
  emitReturn(apply(callRuntime("_currentBlock", block, {}).value, arguments, true));
  finishFunction();
}

void Emitter::adaptBlock(Type type) {
  const auto* block = dyn_cast<FunctionType>(type);
  if (!block || block->params().empty() || block->flags[0].isInOut)
    return trap("imp_implementationWithBlock takes a closure whose first parameter is the receiver");
  Type receiver = block->params()[0]->isAnyMetatype() ? types.rawPointer() : block->params()[0];
  const FunctionType* adapted =
      lowering.messages.implementationType(receiver, block->params().drop_front(), *block);
  sil::Function& adapter = lowering.makeFunction(function.ref, adapted, *function.signature);
  adapter.isThunk = true;
  adapter.name = function.name + "To";
  Emitter(lowering, adapter).emitBlockAdapter(block);
  emitReturn(
      callRuntime("_installBlock", type,
                  {parameters[0], implementationValue(builder.functionRef(adapter)), signatureOf(*adapted)}));
}

Managed Emitter::protocolValue(NominalDecl& protocol) {
  return coerce({builder.metatype(types.existential(&protocol))}, types.existentialMetatype(types.any()));
}

void Emitter::describeDetails(Type classType, Managed details) {
  NominalDecl* classDecl = classType->nominal();
  if (!classDecl || !classDecl->isClass() || objc::isHidden(*classDecl)) return;
  for (Conformance* conformance : sema.conformancesOf(*classDecl))
    if (NominalDecl* protocol = conformance->protocol;
        protocol->attribute("objc") || protocol->name.text().starts_with("NS"))
      callRuntime("_addProtocol", {}, {details, protocolValue(*protocol)});
  if (isInLibrary(*classDecl)) return;
  for (Decl* member : objc::exposedMembers(sema, *classDecl)) {
    if (member->kind != DeclKind::Var || member->isStatic()) continue;
    std::string attributes = message("T{0},N{1}", encodingOf(sema.typeOf(*member)),
                                     sema.isSettable(*cast<VarDecl>(member)) ? "" : ",R");
    callRuntime("_addProperty", {}, {details, stringValue(member->name.text()), stringValue(attributes)});
  }
  Layouts layouts(types);
  for (auto [variable, field] :
       llvm::zip(sema.storedProperties(*classDecl), layouts.instanceOf(classType).fields))
    callRuntime("_addVariable", {},
                {details,
                 stringValue(variable->name.text()),
                 stringValue(std::string{encodingOf(sema.typeOf(*variable))}),
                 {builder.integer(types.known(Known::Int), static_cast<int64_t>(field.offset))}});
}

void Emitter::noteDeclaredTypes() {
  for (NominalDecl* nominal : llvm::to_vector(lowering.messages.declaredTypes())) {
    if (nominal->isProtocol())
      callRuntime("_noteDeclaredProtocol", {}, protocolValue(*nominal));
    else
      callRuntime("_noteDeclaredClass", {}, classValue(sema.typeOf(*nominal)));
  }
}

void Emitter::emitSupplied(Substitutions substitutions) {
  emitProlog();
  Name name = function.ref.decl->name;
  if (name == "_declaredSelectors") {
    emitReturn(stringValue(lowering.messages.selectorList()));
  } else if (name == "_implementation") {
    adaptBlock(substitutions[0]);
  } else if (name == "_describeClass") {
    describeClass(substitutions[0], parameters[1]);
  } else if (name == "_describeDetails") {
    describeDetails(substitutions[0], parameters[1]);
  } else if (name == "_boxScalar") {
    Type box = numberClass(sema) ? numberClass(sema) : substitutions[0];
    emitReturn(callRuntime("_boxNumber", types.intern(ArrayRef<Type>{substitutions[0], box}),
                           {parameters[0], {builder.metatype(box)}}));
  } else {
    noteDeclaredTypes();
  }
  if (isReachable()) emitReturn(voidValue());
  finishFunction();
}

}  // namespace apus::silgen
