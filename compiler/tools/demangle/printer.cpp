#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include "tools/demangle/node.h"

namespace apus::demangling {
namespace {

using llvm::StringRef;

constexpr size_t maxDepth = 768, maxNodes = 1 << 18, maxLength = 1 << 24;

bool needsParentheses(const Node* type) {
  return type->kind == Kind::Function || type->kind == Kind::CompoundType ||
         (type->kind == Kind::Existential && type->number > 1);
}

/// Returns the name of a type declared at the top of the Swift module, or else nothing.
StringRef standardName(const Node* nominal) {
  const Node* context = nominal->children[0];
  return context->kind == Kind::Module && context->text == "Swift" ? nominal->children[1]->text : "";
}

class Printer {
 public:
  explicit Printer(DemangleStyle style) : isSimplified(style == DemangleStyle::Simplified) {}

  std::optional<std::string> run(const Node* root) {
    print(root);
    if (printed > maxNodes) return std::nullopt;
    return std::move(out);
  }

 private:
  /// As a prefix, a context may decline to be printed: the result is then what must follow, after "in".
  const Node* print(const Node* node, bool asPrefix = false) {
    if (depth >= maxDepth || out.size() > maxLength) printed = maxNodes;
    if (++printed > maxNodes) return nullptr;
    ++depth;
    const Node* deferred = nullptr;
    switch (node->kind) {
      case Kind::Module:
        if (isSimplified) break;
        [[fallthrough]];
      case Kind::Identifier:
      case Kind::Operator: out += node->text; break;
      case Kind::Nominal:
      case Kind::Entity: deferred = printEntity(node, asPrefix); break;
      case Kind::Bound: printBound(node); break;
      case Kind::Tuple: printParameters(node, nullptr, true); break;
      case Kind::Function:
      case Kind::Generic: printType(node, nullptr); break;
      case Kind::List:
        llvm::interleave(node->children, [&](const Node* item) { print(item); }, [&] { out += node->text; });
        break;
      default: printFormat(node->text, node); break;
    }
    --depth;
    return deferred;
  }

  void printFormat(StringRef format, const Node* node) {
    if (format.contains('|')) format = isSimplified ? format.split('|').second : format.split('|').first;
    // "specialized" is said once, however many times a function was specialised.
    if (format.starts_with("specialized ") && std::exchange(isSpecialized, true))
      format = format.split(' ').second;
    while (true) {
      auto [words, field] = format.split('{');
      out += words;
      if (field.empty()) return;
      if (field.starts_with("{")) {
        out += '{';
        format = field.drop_front();
        continue;
      }
      std::tie(field, format) = field.split('}');
      if (field == "#") {
        out += llvm::utostr(node->number);
      } else if (const Node* child = node->child(field[0] - '0')) {
        bool isWrapped = field.ends_with("(") && needsParentheses(child);
        if (isWrapped) out += '(';
        print(child);
        if (isWrapped) out += ')';
        if (field.ends_with("_")) out += ' ';
      }
    }
  }

  void printBound(const Node* node) {
    StringRef name = standardName(node->children[0]);
    const Node* arguments = node->children[1];
    if (name == "Optional") return printFormat("{0(}?", arguments);
    if (name == "Array") return printFormat("[{0}]", arguments);
    if (name == "Dictionary") return printFormat("[{0} : {1}]", arguments);
    printFormat("{0}<{1}>", node);
  }

  void printParameters(const Node* parameters, const Node* labels, bool withTypes) {
    out += '(';
    if (parameters->kind != Kind::Tuple) {
      if (withTypes)
        print(parameters);
      else
        out += "_:";
    } else {
      for (auto [index, element] : llvm::enumerate(parameters->children)) {
        if (index && withTypes) out += ", ";
        const Node* label = labels ? labels->children[index] : element->children[0];
        if (label || !withTypes) out += (label ? label->text : "_").str() + (withTypes ? ": " : ":");
        if (withTypes) print(element->children[1]);
        if (withTypes && element->number) out += "...";
      }
    }
    out += ')';
  }

  static bool needsSpaceBefore(const Node* type) {
    return type->kind != Kind::Generic &&
           (type->kind != Kind::Function || !type->children[0]->children[0]->text.empty());
  }

  void printType(const Node* type, const Node* labels) {
    if (type->kind == Kind::Generic) {
      print(type->children[0]);
      type = type->children[1];
      if (needsSpaceBefore(type)) out += ' ';
    }
    if (type->kind != Kind::Function) return (void)print(type);
    print(type->children[0]);
    printParameters(type->children[1], labels, !isSimplified);
    if (!isSimplified) printFormat("{2} -> {3}", type);
  }

  const Node* printEntity(const Node* entity, bool asPrefix) {
    const Node *name = entity->child(entityName), *type = entity->child(entityType);
    StringRef role = entity->text;
    bool isClosure = role.contains("closure");
    // Names of several words read badly after a dot, so their context follows them.
    bool isPhrase = role.contains(' ') || (name && name->kind == Kind::LocalName);
    if (isSimplified && isClosure) type = nullptr;
    if (asPrefix && (type || isPhrase)) return entity;

    const Node* deferred = entity->children[entityContext];
    size_t start = out.size();
    if (!isPhrase) deferred = print(deferred, true);
    if (out.size() != start) out += '.';
    if (name && isPhrase && !role.empty()) out += std::exchange(role, "").str() + " of ";
    start = out.size();
    if (name) print(name);
    if (out.size() != start && !role.empty()) out += '.';
    out += role;

    if (type && entity->typeStyle == TypeStyle::AsFunction && type->underlying()->kind == Kind::Function) {
      if (isPhrase || needsSpaceBefore(type)) out += ' ';
      printType(type, entity->children[entityLabels]);
    } else if (type && !isSimplified) {
      out += " : ";
      printType(type, entity->children[entityLabels]);
    }
    if (asPrefix || !deferred) return deferred;
    out += role.contains(' ') && !isClosure ? " of " : " in ";
    print(deferred);
    return nullptr;
  }

  bool isSimplified, isSpecialized = false;
  size_t depth = 0, printed = 0;
  std::string out;
};

}  // namespace

std::optional<std::string> printSymbol(const Node* root, DemangleStyle style) {
  return Printer(style).run(root);
}

}  // namespace apus::demangling
