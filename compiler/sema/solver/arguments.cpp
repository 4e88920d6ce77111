#include "sema/solver/arguments.h"

namespace apus {

bool isUnlabelledClosure(const Argument& argument) {
  return argument.isTrailingClosure && !argument.labelLoc;
}

static bool looksLikeFunction(TypeContext& types, Type type, ParamFlags flags) {
  if (flags.isVariadic || isa<PackExpansionType>(type)) type = type->children[0];
  if (flags.isAutoclosure) type = cast<FunctionType>(type)->result();
  while (Type wrapped = types.optionalWrapped(type)) type = wrapped;
  return isa<FunctionType>(type);
}

SmallVector<ParamShape, 4> shapesOf(Sema& sema, Decl& decl, ArrayRef<Argument> arguments, Scan scan) {
  SmallVector<ParamShape, 4> shapes;
  for (ParamDecl* param : paramsOf(decl)) {
    auto* sugar = dyn_cast_or_null<SugarRepr>(param->typeRepr);
    bool isPack = param->type ? isa<PackExpansionType>(param->type) : sugar && sugar->sugar == Sugar::Repeat;
    shapes.push_back({param->label, param->defaultValue != nullptr, param->isVariadic || isPack, isPack});
  }
  if (llvm::none_of(arguments, isUnlabelledClosure)) return shapes;
  if (const auto* type = dyn_cast<FunctionType>(sema.typeOf(decl)))
    for (auto [shape, param, flags] : llvm::zip(shapes, type->params(), type->flags))
      shape.takesClosure =
          !(shape.hasDefault || shape.isVariadic) || looksLikeFunction(sema.types, param, flags);
  // Failing any other, the last list takes it.
  auto last = llvm::find_if(llvm::reverse(shapes), [](const ParamShape& shape) { return shape.isVariadic; });
  if (last != shapes.rend() && !isInLibrary(decl) &&
      llvm::none_of(shapes, std::mem_fn(&ParamShape::takesClosure)))
    last->takesClosure = true;
  bool isTaken = false;
  for (ParamShape& shape : llvm::reverse(shapes))
    if (scan == Scan::Backward && shape.takesClosure) shape.takesClosure = !std::exchange(isTaken, true);
  return shapes;
}

bool differsBackward(Sema& sema, Decl& decl, ArrayRef<Argument> arguments) {
  if (arguments.empty() || !isUnlabelledClosure(arguments.back()) ||
      paramsOf(decl).size() <= arguments.size())
    return false;
  std::optional<ArgumentMatch> backward =
      matchArguments(shapesOf(sema, decl, arguments, Scan::Backward), arguments);
  return backward && backward != matchArguments(shapesOf(sema, decl, arguments), arguments);
}

SmallVector<ParamShape, 4> shapesOf(const FunctionType& type) {
  SmallVector<ParamShape, 4> shapes;
  for (ParamFlags flags : type.flags) shapes.push_back({.isVariadic = flags.isVariadic});
  return shapes;
}

/// A trailing closure passes over a defaulted parameter if a later one would otherwise get nothing.
static bool isNeededLater(ArrayRef<ParamShape> laterParams, ArrayRef<Argument> laterArguments) {
  for (const ParamShape& param : laterParams) {
    if (!laterArguments.empty() && param.label == laterArguments.front().label) return false;
    if (!param.hasDefault && !param.isVariadic) return true;
  }
  return false;
}

std::optional<ArgumentMatch> matchArguments(ArrayRef<ParamShape> params, ArrayRef<Argument> arguments) {
  ArgumentMatch match;
  unsigned next = 0;
  for (auto [index, param] : llvm::enumerate(params)) {
    ArgumentSpan span{next, 0, static_cast<unsigned>(index)};
    bool isOptional = param.hasDefault || param.isVariadic;
    if (next < arguments.size() && isUnlabelledClosure(arguments[next])) {
      bool isSkipped =
          isOptional && isNeededLater(params.drop_front(index + 1), arguments.drop_front(next + 1));
      span.count = param.takesClosure && !isSkipped;
    } else if (next < arguments.size() && arguments[next].label == param.label) {
      span.count = 1;
    }
    bool takesTrailing = span.count == 1 && param.takesClosure &&
                         (index + 1 == params.size() || arguments[next].isTrailingClosure);
    auto continuesList = [&](const Argument& argument) {
      return !argument.label && (!argument.isTrailingClosure || takesTrailing);
    };
    if (span.count == 1 && param.isVariadic)
      span.count += arguments.drop_front(next + 1).take_while(continuesList).size();
    if (span.count == 0 && !isOptional) return std::nullopt;
    next += span.count;
    if (!param.isPack) match.push_back(span);
    for (unsigned each = 0; param.isPack && each < span.count; ++each)
      match.push_back({span.first + each, 1, span.param});
  }
  if (next != arguments.size()) return std::nullopt;
  return match;
}

bool isMisspelling(Name written, Name label) {
  return written && label && written.text().edit_distance(label.text()) <= label.text().size() / 4;
}

}  // namespace apus
