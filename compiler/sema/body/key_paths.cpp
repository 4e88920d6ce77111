#include "sema/body/rewriter.h"

namespace apus {

/// A key path is its getter and setter, with a name and its indices to tell it from others.
Expr* Rewriter::rewriteKeyPath(KeyPathExpr& keyPath, Type type) {
  TreeBuilder builder = at(keyPath);
  SmallVector<Expr*, 4> components = componentsOf(*keyPath.path);
  Expr* root = components.pop_back_val();
  Type rootType = solver.typeOf(*root), valueType = solver.typeOf(*keyPath.path),
       anyHashable = types.known(Known::AnyHashable);

  std::string name;
  SmallVector<Stmt*, 2> statements;
  SmallVector<Expr*, 2> indices;
  for (Expr* component : llvm::reverse(components)) {
    if (auto* member = dyn_cast<MemberExpr>(component); member && member->use.name != "self")
      name += message(".{0}", member->use.name);
    name += isa<SubscriptExpr>(component)      ? "[]"
            : isa<ForceExpr>(component)        ? "!"
            : isa<BindOptionalExpr>(component) ? "?"
                                               : "";
    if (const Choice* choice = solver.choiceFor(*component); choice && !isa<StorageDecl>(choice->decl)) {
      checker.diagnostics.error(component->loc,
                                "a key path leads through properties and subscripts, and '{0}' is neither",
                                fullNameOf(*choice->decl));
      return checker.invalid(keyPath.loc);
    }
    for (Argument& argument : isa<SubscriptExpr>(component) ? cast<SubscriptExpr>(component)->arguments
                                                            : MutableArrayRef<Argument>()) {
      name.insert(name.size() - 1, message("{0}:", argument.label));
      Expr* value = rewrite(*argument.value);
      VarDecl* index = evaluated[argument.value] = builder.variable(value->type);
      statements.push_back(builder.declare(index, value));
      if (checker.signature().conforms(value->type, *sema.known(Known::Hashable)))
        indices.push_back(builder.coerce(builder.use(*index), anyHashable));
      else
        checker.diagnostics.error(
            value->loc, "a key path's subscript needs 'Hashable' arguments, and '{0}' is not", value->type);
    }
  }
  auto pathFrom = [&](Expr* param) {
    evaluated[root] = cast<VarDecl>(
        cast<StorageExpr>(isa<InOutExpr>(param) ? cast<InOutExpr>(param)->operand : param)->decl);
    return rewrite(*keyPath.path);
  };
  Expr* getter = builder.closure(*types.function(rootType, {}, valueType),
                                 [&](ArrayRef<Expr*> params) { return pathFrom(params[0]); });
  if (isa<FunctionType>(type)) return builder.blockExpr(statements, getter);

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
  return builder.blockExpr(statements, builder.invokeLibrary(message("_make{0}", type->nominal()->name),
                                                             {rootType, valueType}, arguments));
}

}  // namespace apus
