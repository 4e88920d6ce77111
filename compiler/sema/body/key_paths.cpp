#include "sema/body/rewriter.h"
#include "sema/noncopyable/noncopyable.h"

namespace apus {
namespace {

/// Where `path` names the variable or the object in whose own memory its value lies. Null if it is computed.
Expr** containerOf(Sema& sema, Expr*& path) {
  if (isa<TupleElementExpr, ForceExpr>(path)) return containerOf(sema, cast<UnaryExpr>(path)->operand);
  auto* storage = dyn_cast<StorageExpr>(path);
  auto* variable = storage ? dyn_cast<VarDecl>(storage->decl) : nullptr;
  if (!variable) return nullptr;
  if (!storage->base) return &path;
  if (!sema.hasStorage(*variable) || variable->isObserved() || variable->isStatic() ||
      isa<ReferenceStorageType>(sema.storageTypeOf(*variable)))
    return nullptr;
  if (variable->parent->kind != DeclKind::Class) return containerOf(sema, storage->base);
  return sema.isFinal(*variable) && !variable->has(Modifier::Dynamic) ? &storage->base : nullptr;
}

/// The `_Place` of `path`, which has a container.
Expr* placeOf(TreeBuilder& builder, Expr* path, bool isInObject) {
  if (!isInObject) return builder.invokeLibrary("_placeInValue", path->type, builder.inOut(path));
  Expr*& container = *containerOf(builder.sema, path);
  VarDecl* object = builder.variable(container->type);
  Stmt* evaluation = builder.declare(object, std::exchange(container, builder.use(*object)));
  return builder.blockExpr(evaluation, builder.invokeLibrary("_placeInObject", {path->type, container->type},
                                                             {builder.inOut(path), builder.use(*object)}));
}

/// The step that `member` takes from a `base`. A tuple's element has one spelling, whatever its label.
std::string stepOf(const MemberExpr& member, Type base) {
  if (const auto* tuple = dyn_cast<TupleType>(base))
    if (const Name* label = llvm::find(tuple->labels, member.use.name); label != tuple->labels.end())
      return message(".{0}", label - tuple->labels.begin());
  return member.use.name == "self" ? "" : message(".{0}", member.use.name);
}

/// Reports unless a key path can lead through what `choice` names.
bool checkComponent(Sema& sema, const Choice& choice) {
  auto* storage = dyn_cast<StorageDecl>(choice.decl);
  auto isAutoclosure = [](ParamFlags each) { return each.isAutoclosure; };
  StringRef problem;
  if (!storage)
    problem = "a key path leads through properties and subscripts, and '{0}' is neither";
  else if (!storage->isStatic() && sema.isGetterMutating(*storage))
    problem = "a key path cannot lead through '{0}', since reading it changes its owner";
  else if (storage->getter && (storage->getter->effects.throws || storage->getter->effects.isAsync))
    problem = "a key path cannot lead through '{0}', since reading it may throw or suspend";
  else if (isa<SubscriptDecl>(storage) && llvm::any_of(cast<FunctionType>(choice.type)->flags, isAutoclosure))
    problem = "a key path cannot hold the autoclosure that '{0}' takes";
  if (!problem.empty()) sema.context.diagnostics.error(choice.anchor->loc, problem, fullNameOf(*choice.decl));
  return problem.empty();
}

}  // namespace

/// A writable path is cut after each computed step and joined at run time, so that changing its value in
/// place calls each getter once.
Expr* Rewriter::rewriteKeyPath(KeyPathExpr& keyPath, Type type) {
  TreeBuilder builder = at(keyPath);
  SmallVector<Expr*, 4> components = componentsOf(*keyPath.path);
  Expr* start = components.pop_back_val();
  if (Known made = solver.keyPathClassOf(*keyPath.path, start);
      types.is(type, Known::KeyPath) && made != Known::KeyPath)
    return builder.coerce(rewriteKeyPath(keyPath, types.known(made, type->children)), type);
  auto isComputed = [&](Expr* component) {
    const Choice* choice = solver.choiceFor(*component);
    auto* storage = choice ? dyn_cast<StorageDecl>(choice->decl) : nullptr;
    return component != keyPath.path &&
           (storage ? !isInLibrary(*storage) && !sema.hasStorage(*storage)
                    : solver.choiceFor(*component, ChoiceKind::DynamicMember) != nullptr);
  };
  if (isa<FunctionType>(type) || types.is(type, Known::KeyPath) || llvm::none_of(components, isComputed))
    return makeKeyPath(builder, *start, *keyPath.path, type);

  Expr* joined = nullptr;
  for (Expr* end : llvm::reverse(components)) {
    if (end != keyPath.path && !isComputed(end)) continue;
    Type ends[] = {solver.typeOf(*start), solver.typeOf(*end)};
    Expr* part = makeKeyPath(builder, *start, *end, types.known(solver.keyPathClassOf(*end, start), ends));
    if (part->type->hasError()) return part;
    part = builder.coerce(part, types.known(Known::KeyPath, ends));
    joined =
        joined ? builder.invokeLibrary("_joinKeyPaths", {type->children[0], ends[0], ends[1]}, {joined, part})
               : part;
    start = end;
  }
  return builder.convert(Conversion::Downcast, joined, type);
}

/// A key path is its getter and setter, with a name and its indices to tell it from others.
/// One that leads to stored memory can also say where that is.
Expr* Rewriter::makeKeyPath(TreeBuilder builder, Expr& root, Expr& path, Type type) {
  SmallVector<Expr*, 4> components = componentsOf(path);
  components.erase(llvm::find(components, &root), components.end());
  Type rootType = solver.typeOf(root), valueType = solver.typeOf(path),
       anyHashable = types.known(Known::AnyHashable);

  for (Expr* step : llvm::concat<Expr*>(components, SmallVector<Expr*, 1>{&root}))
    if (Type each = solver.typeOf(*step); isNoncopyable(sema, each, checker.site.decl)) {
      checker.diagnostics.error(builder.loc,
                                "a key path copies what it leads through, and '{0}' is noncopyable", each);
      return checker.invalid(builder.loc);
    }

  // A dynamic member inside another key path is made again for each accessor, with the same indices.
  SaveAndRestore outer(evaluated);
  std::string name;
  SmallVector<Stmt*, 2> statements;
  SmallVector<Expr*, 2> indices;
  for (Expr* component : llvm::reverse(components)) {
    if (auto* member = dyn_cast<MemberExpr>(component)) name += stepOf(*member, solver.typeOf(*member->base));
    // A chain wraps a value that is not optional already.
    if (auto* chain = dyn_cast<OptionalChainExpr>(component);
        chain && solver.typeOf(*chain->operand) != valueType)
      name += '?';
    name += isa<SubscriptExpr>(component)      ? "[]"
            : isa<ForceExpr>(component)        ? "!"
            : isa<BindOptionalExpr>(component) ? "?"
                                               : "";
    if (const Choice* choice = solver.choiceFor(*component); choice && !checkComponent(sema, *choice))
      return checker.invalid(builder.loc);
    for (Argument& argument : isa<SubscriptExpr>(component) ? cast<SubscriptExpr>(component)->arguments
                                                            : MutableArrayRef<Argument>()) {
      name.insert(name.size() - 1, message("{0}:", argument.label));
      Expr* value = rewrite(*argument.value);
      VarDecl* index = evaluated[argument.value] = builder.variable(value->type);
      statements.push_back(builder.declare(index, value));
      if (checker.signature().conforms(value->type, *sema.known(Known::Hashable)))
        indices.push_back(builder.invokeLibrary("_keyPathIndex", value->type, builder.use(*index)));
      else
        checker.diagnostics.error(
            value->loc, "a key path's subscript needs 'Hashable' arguments, and '{0}' is not", value->type);
    }
  }
  auto pathFrom = [&](Expr* param) {
    evaluated[&root] = cast<VarDecl>(
        cast<StorageExpr>(isa<InOutExpr>(param) ? cast<InOutExpr>(param)->operand : param)->decl);
    return rewrite(path);
  };
  Expr* read = nullptr;
  const auto* function = dyn_cast<FunctionType>(type);
  Expr* getter = builder.closure(
      *types.function(rootType, function ? function->flags : ArrayRef<ParamFlags>(), valueType),
      [&](ArrayRef<Expr*> params) { return read = pathFrom(params[0]); });
  if (function) return builder.blockExpr(statements, getter);

  SmallVector<Expr*, 4> arguments{
      builder.string(sema.context.arena.copyText(name), types.known(Known::String)),
      builder.array(anyHashable, indices), getter};
  if (!types.is(type, Known::KeyPath)) {
    ParamFlags flags[] = {{.isInOut = types.is(type, Known::WritableKeyPath)}, {}};
    arguments.push_back(builder.closure(*types.function({rootType, valueType}, flags, types.voidType()),
                                        [&](ArrayRef<Expr*> params) {
                                          auto* assign = builder.expr<AssignExpr>(types.voidType());
                                          assign->target = pathFrom(params[0]);
                                          assign->value = params[1];
                                          return assign;
                                        }));
  }
  Expr* made =
      builder.invokeLibrary(message("_make{0}", type->nominal()->name), {rootType, valueType}, arguments);
  if (!types.is(type, Known::KeyPath) && containerOf(sema, read)) {
    Type place = sema.typeOf(sema.libraryDecl("_Place"));
    Expr* locator = builder.closure(
        *types.function(rootType, ParamFlags{.isInOut = true}, place), [&](ArrayRef<Expr*> params) {
          return placeOf(builder, pathFrom(params[0]), types.is(type, Known::ReferenceWritableKeyPath));
        });
    made = builder.invokeLibrary("_withLocator", {rootType, valueType, type}, {made, locator});
  }
  return builder.blockExpr(statements, made);
}

}  // namespace apus
