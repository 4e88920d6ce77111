#include "sema/solver/mismatches.h"

#include "sema/solver/solver.h"
#include "syntax/lexer.h"

namespace apus {

bool isNumber(TypeContext& types, Type type) {
  const BuiltinType* builtin = types.wrappedBuiltin(type);
  return builtin && builtin->bits > 1 && builtin->builtin != BuiltinKind::RawPointer;
}

/// Just after the last character of a name, member, call or subscript; otherwise nowhere.
static SourceLoc endOf(Context& context, const Expr& value) {
  const auto* call = dyn_cast<CallExpr>(&value);
  const auto* name = call ? dyn_cast<NameExpr>(call->callee) : nullptr;
  if (!value.loc || !isa<NameExpr, MemberExpr, CallExpr, SubscriptExpr>(value) || (name && name->isOperator))
    return {};
  const SourceBuffer& buffer = context.sources.bufferOf(value.loc);
  Lexer lexer(buffer, context.diagnostics);
  Token token = lexer.lex(buffer.byteAt(value.loc));
  if (isa<NameExpr, MemberExpr>(value)) return buffer.locOf(token.end());
  for (int depth = 0; !token.is(TokenKind::End); token = lexer.lex(token.end())) {
    depth += token.isAny(TokenKind::LeftParen, TokenKind::LeftBracket, TokenKind::LeftBrace);
    if (token.isAny(TokenKind::RightParen, TokenKind::RightBracket, TokenKind::RightBrace) && --depth <= 0)
      return lexer.lex(token.end()).is(TokenKind::LeftBrace) && call && !call->arguments.empty() &&
                     call->arguments.back().isTrailingClosure
                 ? SourceLoc()
                 : buffer.locOf(token.end());
  }
  return {};
}

void suggestUnwrapping(Sema& sema, Diagnostic& error, Expr& value, bool isBase) {
  SourceLoc end = endOf(sema.context, value);
  auto suggest = [&](StringRef text, StringRef insertion) {
    error.note(value.loc, text);
    if (end) error.notes.back().fixIt({end, end}, insertion);
  };
  if (isBase)
    suggest("chain the optional using '?' to skip the access when it is 'nil'", "?");
  else
    suggest("add '?\?' and a value to use instead of 'nil'", " ?\? <#default value#>");
  suggest("force-unwrap using '!' to stop the program if it is 'nil'", "!");
}

void reportNeedsInstance(Diagnostics& diagnostics, SourceLoc loc, Name member, Type instance) {
  diagnostics.error(loc, "'{0}' belongs to each value of '{1}', not to the type itself", member, instance);
}

static StringRef wordingFor(Purpose purpose) {
  switch (purpose) {
    case Purpose::Argument: return "expected an argument of type '{1}', but found '{0}'";
    case Purpose::Assignment: return "expected a value of type '{1}' to assign, but found '{0}'";
    case Purpose::Initialisation:
    case Purpose::BranchValue: return "expected a value of the declared type '{1}', but found '{0}'";
    case Purpose::Coercion: return "'as' cannot turn '{0}' into '{1}'";
    case Purpose::Return:
    case Purpose::ImplicitReturn: return "expected a result of type '{1}', but found '{0}'";
    case Purpose::ClosureResult: return "expected the closure to give '{1}', but found '{0}'";
    case Purpose::Condition: return "expected a condition of type '{1}', but found '{0}'";
    case Purpose::Element: return "expected an element of type '{1}', but found '{0}'";
    case Purpose::Branch: return "branches have mismatching types '{0}' and '{1}'";
    case Purpose::DefaultValue: return "expected a default value of type '{1}', but found '{0}'";
    case Purpose::Throw: return "expected an error of type '{1}' to throw, but found '{0}'";
    default: return "expected a value of type '{1}', but found '{0}'";
  }
}

/// A protocol of the existential `to` that the nominal type `from` does not adopt, or null.
static NominalDecl* firstMissingProtocol(Sema& sema, Type from, Type to) {
  if (!from->nominal() || !isa<ExistentialType>(to) || sema.types.optionalWrapped(from)) return nullptr;
  for (NominalDecl* protocol : cast<ExistentialType>(to)->protocols)
    if (!protocol->attribute("_marker") && !sema.conformanceOf(*from->nominal(), *protocol)) return protocol;
  return nullptr;
}

/// Adds a note if the two types suggest what was meant.
static void explain(Sema& sema, Diagnostic& error, Expr& value, Type from, Type to, Purpose purpose) {
  TypeContext& types = sema.types;
  SourceLoc end = endOf(sema.context, value);
  auto suggest = [&](const std::string& text, const std::string& before, const std::string& after) {
    error.note(value.loc, "{0}", text);
    if (!end) return;
    if (!before.empty()) error.notes.back().fixIt({value.start, value.start}, before);
    error.notes.back().fixIt({end, end}, after);
  };
  const auto* function = dyn_cast<FunctionType>(from);
  const auto* wanted = dyn_cast<FunctionType>(to);
  if (purpose == Purpose::Condition && isa<AssignExpr>(value)) {
    error.note(value.loc, "'=' assigns; did you mean '=='?").fixIt({value.loc, value.loc.advanced(1)}, "==");
  } else if (purpose == Purpose::Condition && (isNumber(types, from) || types.optionalWrapped(from))) {
    StringRef test = isNumber(types, from) ? "!= 0" : "!= nil";
    suggest(message("test for '{0}' instead", test), "", message(" {0}", test));
  } else if (isNumber(types, from) && isNumber(types, to)) {
    suggest(message("convert it with '{0}(...)'", to), message("{0}(", to), ")");
  } else if (types.is(to, Known::String) && (types.is(from, Known::Character) ||
                                             (from->nominal() && from->nominal()->name == "Substring"))) {
    suggest("convert it with 'String(...)'", "String(", ")");
  } else if (to->nominal() && to->nominal()->name == "Index" && types.is(from, Known::Int)) {
    error.note(
        value.loc,
        "this collection's positions are not integers; use 'index(_:offsetBy:)' from its 'startIndex'");
  } else if (auto* array = dyn_cast<ArrayLiteralExpr>(&value);
             array && array->elements.empty() && types.is(to, Known::Dictionary)) {
    error.note(value.loc, "an empty dictionary is written '[:]'");
  } else if (NominalDecl* missing = firstMissingProtocol(sema, from, to)) {
    error.note(isInLibrary(*from->nominal()) ? value.loc : from->nominal()->loc,
               "'{0}' does not conform to '{1}'", from, missing->name);
  } else if (function && !wanted && function->result() == to) {
    suggest("this is a function; calling it would give the value that is needed", "", "()");
  } else if (function && wanted && function->traits.throws && !wanted->traits.throws) {
    error.note(value.loc, "this function can throw, and the one that is expected cannot");
  } else if (function && wanted && function->traits.throws && function->thrown() != wanted->thrown() &&
             isa<ClosureExpr>(value)) {
    error.note(value.loc, "a closure throws 'any Error' unless its signature says 'throws({0})'",
               wanted->thrown());
  } else if (function && wanted && function->traits.isAsync && !wanted->traits.isAsync) {
    error.note(value.loc, "this function is 'async', and the one that is expected is not");
  } else if (purpose != Purpose::Coercion && !to->contains(TypeKind::Placeholder) &&
             (isa<ExistentialType>(from) ||
              (from->nominal() && to->nominal() && from->nominal() != to->nominal() &&
               types.asInstanceOf(to, *from->nominal())))) {
    suggest(message("use 'as! {0}' if it always is one, or 'as?' to find out", to), "",
            message(" as! {0}", to));
  }
}

void reportConversionFailure(Sema& sema, Expr& value, Type from, Type to, Purpose purpose) {
  Diagnostics& diagnostics = sema.context.diagnostics;
  if (isa<NilLiteralExpr>(withoutParens(&value))) {
    diagnostics.error(value.loc, "'nil' cannot be used as a value of non-optional type '{0}'", to);
  } else if (sema.types.optionalWrapped(from) == to) {
    suggestUnwrapping(sema,
                      diagnostics.error(value.loc, "expected '{1}', but found the optional '{0}'", from, to),
                      value, false);
  } else if (purpose == Purpose::Return && to->isVoid()) {
    diagnostics.error(value.loc, "this function returns nothing, but a value is returned here")
        .note(value.loc, "did you mean to add the return type '-> {0}'?", from);
  } else {
    explain(sema, diagnostics.error(value.loc, wordingFor(purpose), from, to), value, from, to, purpose);
  }
}

}  // namespace apus
