#include "syntax/dump.h"

namespace apus {
namespace {

constexpr StringRef exprNames[] = {
#define APUS_EXPR(Kind) #Kind,
#include "syntax/exprs.def"
};

/// Returns the word at `value`'s position in a list separated by spaces.
StringRef spell(auto value, StringRef words) {
  for (auto skipped = static_cast<unsigned>(value); skipped > 0; --skipped) words = words.split(' ').second;
  return words.split(' ').first;
}

class Dumper : public Walker {
 public:
  Dumper(raw_ostream& out, function_ref<void(raw_ostream&, Type)> printType)
      : out(out), printType(printType) {}

  void dumpFile(SourceFile& file) {
    out << "(source_file ";
    quoted(file.buffer->path);
    for (Decl* decl : file.decls)
      if (!file.topLevelCode || !isa<PatternBindingDecl>(decl)) dumpDecl(*decl);
    if (file.topLevelCode) visit(*file.topLevelCode);
    out << ")\n";
  }

  void visit(Expr*& expr) override {
    auto close = open(llvm::convertToSnakeFromCamelCase(exprNames[static_cast<size_t>(expr->kind)]), "_expr");
    if (expr->isImplicit) out << " implicit";
    describe(*expr);
    typed(expr->type);
    walkChildren(*expr);
  }

  void visit(Stmt& stmt) override {
    if (auto* declaration = dyn_cast<DeclStmt>(&stmt)) return dumpDecl(*declaration->decl);
    if (isa<ExprStmt>(stmt)) return walkChildren(stmt);
    auto* jump = dyn_cast<JumpStmt>(&stmt);
    auto close = open(
        jump
            ? spell(jump->jump, "break continue fallthrough")
            : spell(stmt.kind,
                    "brace expr decl return then yield throw jump defer guard if while repeat for switch do"),
        "_stmt");
    if (Name label = jump ? jump->targetLabel : stmt.label) out << " label=" << label;
    walkChildren(stmt);
  }

  void visit(Pattern& pattern) override {
    auto close = open("pattern_", spell(pattern.kind, "any named tuple typed enum_case cast expr"));
    if (auto* named = dyn_cast<VariablePattern>(&pattern))
      out << (named->variable->isLet ? " let " : " var ") << named->variable->name;
    if (auto* enumCase = dyn_cast<EnumCasePattern>(&pattern)) out << " ." << enumCase->enumCase->name;
    if (auto* annotated = dyn_cast<TypedPattern>(&pattern)) written("written", annotated->repr);
    if (auto* cast = dyn_cast<CastPattern>(&pattern)) written("written", cast->repr);
    typed(pattern.type);
    walkChildren(pattern);
  }

  void visit(FuncDecl& function) override { dumpDecl(function); }

 private:
  struct Closer {
    Dumper& dumper;
    ~Closer() {
      dumper.out << ')';
      --dumper.depth;
    }
  };

  [[nodiscard]] Closer open(StringRef name, StringRef suffix) {
    (out << '\n').indent(2 * ++depth) << '(' << name << suffix;
    return {*this};
  }

  void quoted(StringRef text) { (out << '"').write_escaped(text) << '"'; }

  void written(StringRef role, const TypeRepr* type) {
    if (type) print(*type, out << ' ' << role << "='"), out << '\'';
  }

  void typed(Type type) {
    if (type) printType(out << " type='", type), out << '\'';
  }

  void labels(ArrayRef<Argument> arguments) {
    if (llvm::none_of(arguments, [](const Argument& each) { return each.label; })) return;
    out << " labels=";
    for (const Argument& argument : arguments) out << (argument.label ? argument.label.text() : "_") << ':';
  }

  void use(const NameUse& name) {
    out << ' ' << name.name;
    if (name.labels) {
      out << '(';
      for (Name label : *name.labels) out << (label ? label.text() : "_") << ':';
      out << ')';
    }
    for (TypeRepr* argument : name.genericArguments) written("argument", argument);
  }

  void describe(Expr& expr) {
    if (auto* name = dyn_cast<NameExpr>(&expr)) {
      use(name->use);
      if (name->fixity) out << ' ' << spell(*name->fixity, "infix prefix postfix");
    }
    if (auto* member = dyn_cast<MemberExpr>(&expr)) use(member->use);
    if (auto* number = dyn_cast<IntegerLiteralExpr>(&expr))
      out << (number->isNegative ? " -" : " ") << number->digits;
    if (auto* number = dyn_cast<FloatLiteralExpr>(&expr))
      out << (number->isNegative ? " -" : " ") << number->digits;
    if (auto* boolean = dyn_cast<BooleanLiteralExpr>(&expr)) out << (boolean->value ? " true" : " false");
    if (auto* string = dyn_cast<StringLiteralExpr>(&expr)) out << ' ', quoted(string->value);
    if (auto* string = dyn_cast<InterpolatedStringExpr>(&expr))
      for (const InterpolationSegment& segment : string->segments) out << ' ', quoted(segment.text);
    if (auto* regex = dyn_cast<RegexLiteralExpr>(&expr)) out << ' ', quoted(regex->pattern);
    if (auto* magic = dyn_cast<MagicLiteralExpr>(&expr)) out << " #" << magic->name;
    if (auto* call = dyn_cast<CallExpr>(&expr)) labels(call->arguments);
    if (auto* subscript = dyn_cast<SubscriptExpr>(&expr)) labels(subscript->arguments);
    if (auto* tuple = dyn_cast<TupleExpr>(&expr)) labels(tuple->elements);
    if (auto* type = dyn_cast<TypeExpr>(&expr)) written("written", type->repr);
    if (auto* attempt = dyn_cast<TryExpr>(&expr)) out << ' ' << spell(attempt->tryKind, "try try? try!");
    if (auto* marked = dyn_cast<MarkedExpr>(&expr))
      out << ' '
          << spell(marked->marker,
                   "await consume copy discard selector getter_selector setter_selector "
                   "key_path_string");
    if (auto* cast = dyn_cast<CastExpr>(&expr))
      out << ' ' << spell(cast->castKind, "as as? as! is"), written("written", cast->repr);
    if (auto* storage = dyn_cast<StorageExpr>(&expr)) out << ' ' << fullNameOf(*storage->decl);
    if (auto* invoke = dyn_cast<InvokeExpr>(&expr)) out << ' ' << fullNameOf(*invoke->callee);
    if (auto* element = dyn_cast<TupleElementExpr>(&expr)) out << ' ' << element->index;
    if (auto* conversion = dyn_cast<ConversionExpr>(&expr))
      out << ' '
          << spell(conversion->conversion,
                   "inject_optional upcast downcast erase cast open reinterpret unreachable to_c_function "
                   "address_to_pointer array_to_pointer");
  }

  void describe(Decl& decl) {
    if (decl.name) out << ' ', quoted(fullNameOf(decl));
    for (const Attribute& attribute : decl.attributes) out << " @" << attribute.name;
    if (decl.access != Access::Unwritten)
      out << ' ' << spell(decl.access, "- private fileprivate internal package public open");
    for (unsigned bit = 0; decl.modifiers >> bit; ++bit)
      if (decl.has(static_cast<Modifier>(bit)))
        out << ' '
            << spell(bit,
                     "static class final override required convenience mutating nonmutating borrowing "
                     "consuming "
                     "lazy weak unowned unowned(unsafe) indirect dynamic optional prefix postfix infix "
                     "nonisolated unsafe async");
    if (auto* param = dyn_cast<ParamDecl>(&decl)) {
      if (param->passing != Passing::Default)
        out << ' ' << spell(param->passing, "- inout borrowing consuming");
      if (param->isVariadic) out << " variadic";
    }
    if (auto* storage = dyn_cast<StorageDecl>(&decl)) written("written", storage->typeRepr);
    if (auto* variable = dyn_cast<VarDecl>(&decl)) typed(variable->type);
    if (auto* param = dyn_cast<GenericParamDecl>(&decl)) written("inherits", param->constraint);
    if (auto* alias = dyn_cast<TypeAliasDecl>(&decl)) written("written", alias->underlying);
    if (auto* extension = dyn_cast<ExtensionDecl>(&decl)) written("extends", extension->extended);
    if (auto* container = dyn_cast<ContainerDecl>(&decl))
      for (TypeRepr* type : container->inherited) written("inherits", type);
    if (auto* function = dyn_cast<FuncDecl>(&decl)) {
      out << (function->effects.isAsync ? " async" : "") << (function->effects.throws ? " throws" : "");
      written("result", function->resultRepr);
    }
  }

  void dumpDecl(Decl& decl) {
    auto* function = dyn_cast<FuncDecl>(&decl);
    auto close = open(
        function
            ? spell(function->funcKind,
                    "func init deinit closure top_level_code get set read modify will_set did_set")
            : spell(
                  decl.kind,
                  "module import operator precedence_group pattern_binding var param enum_case generic_param "
                  "associated_type subscript func typealias extension struct enum class protocol"),
        "_decl");
    describe(decl);
    if (auto* generic = dyn_cast<GenericDecl>(&decl)) {
      for (GenericParamDecl* param : generic->genericParams) dumpDecl(*param);
      for (const RequirementRepr& requirement : generic->whereClause) {
        auto closeRequirement = open("requirement", "");
        written("subject", requirement.subject);
        written(requirement.isSameType ? "equals" : "inherits", requirement.constraint);
      }
    }
    for (ParamDecl* param : paramsOf(decl)) dumpDecl(*param);
    if (auto* param = dyn_cast<ParamDecl>(&decl); param && param->defaultValue) visit(param->defaultValue);
    if (auto* enumCase = dyn_cast<EnumCaseDecl>(&decl); enumCase && enumCase->rawValue)
      visit(enumCase->rawValue);
    if (auto* binding = dyn_cast<PatternBindingDecl>(&decl)) {
      visit(*binding->pattern);
      if (binding->initialValue) visit(binding->initialValue);
    }
    if (auto* storage = dyn_cast<StorageDecl>(&decl))
      for (FuncDecl* accessor : accessorsOf(*storage)) dumpDecl(*accessor);
    if (auto* container = dyn_cast<ContainerDecl>(&decl))
      for (Decl* member : container->members) dumpDecl(*member);
    if (function) walkChildren(*function);
  }

  raw_ostream& out;
  function_ref<void(raw_ostream&, Type)> printType;
  unsigned depth = 0;
};

}  // namespace

void dump(SourceFile& file, raw_ostream& out, function_ref<void(raw_ostream&, Type)> printType) {
  Dumper(out, printType).dumpFile(file);
}

}  // namespace apus
