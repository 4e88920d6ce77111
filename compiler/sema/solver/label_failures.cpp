// Says why the arguments of a call do not match the parameters by their labels.
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "sema/solver/arguments.h"
#include "syntax/lexer.h"

namespace apus {

static std::string spell(Name label) { return (label ? label.text() : "_").str() + ":"; }

static SourceLoc locOf(const Argument& argument) {
  return argument.labelLoc ? argument.labelLoc : argument.value->start;
}

/// Whether the label of `argument` is nothing like that of any parameter.
static bool isStranger(const Argument& argument, ArrayRef<ParamShape> params) {
  return argument.label && llvm::none_of(params, [&](const ParamShape& param) {
           return param.label && (argument.label.text().edit_distance(param.label.text()) <= 1 ||
                                  isMisspelling(argument.label, param.label));
         });
}

/// Reports the first argument whose label alone is wrong, if the rest can be paired off in order.
static bool reportWrongLabel(Diagnostics& diagnostics, const Expr& call, ArrayRef<ParamShape> params,
                             ArrayRef<Argument> arguments) {
  SmallVector<ParamShape, 4> given(params);
  if (given.size() != arguments.size())
    llvm::erase_if(given, [&](const ParamShape& param) {
      return param.hasDefault && llvm::none_of(arguments, [&](auto& each) {
               return each.label == param.label || isMisspelling(each.label, param.label);
             });
    });
  if (given.size() != arguments.size()) return false;

  auto isWrong = [&](size_t index) {
    return !isUnlabelledClosure(arguments[index]) && arguments[index].label != given[index].label;
  };
  auto wrong = llvm::to_vector(llvm::make_filter_range(llvm::seq(given.size()), isWrong));
  if (wrong.empty()) return false;
  const Argument& argument = arguments[wrong.front()];
  Name expected = given[wrong.front()].label;
  const auto* later =
      llvm::find_if(arguments.drop_front(wrong.front()), [&](auto& each) { return each.label == expected; });
  auto isOnlyOneOutOfPlace = [&] {
    SmallVector<Argument, 4> moved(arguments);
    Argument* late = moved.begin() + (later - arguments.begin());
    std::rotate(moved.begin() + wrong.front(), late, late + 1);
    return matchArguments(params, moved).has_value();
  };
  if (expected && argument.label && later != arguments.end() && isOnlyOneOutOfPlace()) {
    diagnostics.error(locOf(*later), "argument '{0}' must precede argument '{1}'", expected, argument.label);
    return true;
  }

  std::string have, want;
  for (auto [each, param] : llvm::zip(arguments, given)) {
    if (isUnlabelledClosure(each)) continue;
    have += spell(each.label);
    want += spell(param.label);
  }
  bool isSingle = wrong.size() == 1;
  // Where a parameter may be left out, swiftc takes a strange label for an argument too many.
  bool mayBeExtra = expected && isStranger(argument, params) &&
                    (params.size() != arguments.size() || given[wrong.front()].hasDefault);
  Diagnostic& error =
      isSingle && !argument.label
          ? diagnostics.error(call.loc, "missing argument label '{0}' in call", spell(expected))
      : isSingle && !expected
          ? diagnostics.error(call.loc, "extraneous argument label '{0}' in call", spell(argument.label))
          : diagnostics.error(mayBeExtra ? locOf(argument) : call.loc,
                              "incorrect argument {0} in call (have '{1}', expected '{2}')",
                              isSingle ? "label" : "labels", have, want);
  for (size_t index : wrong) {
    Name label = given[index].label;
    error.fixIt({locOf(arguments[index]), arguments[index].value->start}, label ? spell(label) + " " : "");
  }
  return true;
}

/// Just after the last token of an argument between brackets.
static SourceLoc endOf(Context& context, const Argument& argument) {
  if (!argument.value->start || argument.value->isImplicit || argument.isTrailingClosure)
    return argument.value->loc;
  const SourceBuffer& buffer = context.sources.bufferOf(argument.value->start);
  Lexer lexer(buffer, context.diagnostics);
  const char* end = buffer.byteAt(argument.value->start);
  int depth = 0;
  for (Token token = lexer.lex(end); !token.is(TokenKind::End); token = lexer.lex(end)) {
    depth += token.isAny(TokenKind::LeftParen, TokenKind::LeftBracket, TokenKind::LeftBrace);
    depth -= token.isAny(TokenKind::RightParen, TokenKind::RightBracket, TokenKind::RightBrace);
    if (depth < 0 || (depth == 0 && token.is(TokenKind::Comma))) return buffer.locOf(end);
    end = token.end();
  }
  return argument.value->loc;
}

static void reportExtra(Diagnostics& diagnostics, SourceLoc loc, const Argument& extra) {
  if (extra.label)
    diagnostics.error(loc, "extra argument '{0}' in call", extra.label);
  else
    diagnostics.error(loc, "extra {0} in call",
                      extra.isTrailingClosure ? "trailing closure passed" : "argument");
}

void reportArgumentMismatch(Context& context, const Expr& call, ArrayRef<ParamShape> params,
                            ArrayRef<Argument> arguments) {
  Diagnostics& diagnostics = context.diagnostics;
  if (reportWrongLabel(diagnostics, call, params, arguments)) return;
  if (params.empty()) {
    diagnostics.error(arguments.size() == 1 ? locOf(arguments[0]) : call.loc,
                      "expected no arguments in this call");
    return;
  }
  auto strangers =
      llvm::filter_to_vector(arguments, [&](const Argument& each) { return isStranger(each, params); });
  if (!strangers.empty() && llvm::all_of(params, [](const ParamShape& param) { return bool(param.label); }))
    return reportExtra(diagnostics, strangers.size() == 1 ? locOf(strangers[0]) : call.loc, strangers[0]);

  size_t next = 0, firstGap = 0;
  SmallVector<std::string, 2> missing;
  for (auto [index, param] : llvm::enumerate(params)) {
    if (next < arguments.size() &&
        (arguments[next].label == param.label || isUnlabelledClosure(arguments[next]))) {
      ++next;
      while (param.isVariadic && next < arguments.size() && !arguments[next].label) ++next;
    } else if (!param.hasDefault && !param.isVariadic) {
      if (arguments.size() > params.size()) break;
      if (missing.empty()) firstGap = next;
      missing.push_back(param.label ? message("'{0}'", param.label) : message("#{0}", index + 1));
    }
  }
  if (missing.size() > 1) {
    diagnostics.error(call.loc, "this call gives nothing for the parameters {0}", llvm::join(missing, ", "));
  } else if (missing.size() == 1) {
    SourceLoc loc = firstGap            ? endOf(context, arguments[firstGap - 1])
                    : arguments.empty() ? call.loc
                                        : locOf(arguments[0]);
    diagnostics.error(loc, "this call gives nothing for the parameter {0}", missing[0]);
  } else {
    const Argument& extra = arguments[std::min(next, arguments.size() - 1)];
    reportExtra(diagnostics, arguments.size() > params.size() + 1 ? call.loc : locOf(extra), extra);
  }
}

}  // namespace apus
