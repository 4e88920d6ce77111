#include "tools/package/discovery.h"

#include "pipeline/modules.h"
#include "syntax/lexer.h"
#include "syntax/parse.h"
#include "tools/package/expectations.h"

namespace apus::package {

namespace {

/// A `@Test` or `@Suite`, which has been blanked out of the text.
struct TestAttribute {
  size_t offset;
  bool isSuite;
  std::string displayName;  ///< A string literal, or empty.
  std::string arguments;    ///< The rest of what is in its parentheses.
};

struct TestFile {
  SourceText* source;
  StringRef module;
  std::string text;
  std::vector<TestAttribute> attributes;
  const SourceFile* syntax = nullptr;
  /// Expressions that each give an array of tests, and the declarations that they need.
  std::vector<std::string> lists;
  std::string helpers;
};

class Discovery {
 public:
  explicit Discovery(const Request& request) : context{request.options}, loader(context, request) {}

  void read(Module& module) {
    ModuleDecl& decl = loader.addModule(module.name, false);
    for (SourceText& source : module.sources) {
      TestFile& file = files.emplace_back(&source, module.name);
      blankAttributes(file);
      file.syntax = &parseFile(context, decl, add(file.text), false);
      noteTypes(file.syntax->decls);
      noteSuites(file, file.syntax->decls, "");
    }
  }

  /// A module that has no tests of its own may still declare their superclasses.
  void readHelpers(const Module& module) {
    ModuleDecl& decl = loader.addModule(module.name, false);
    for (const SourceText& source : module.sources)
      if (source->getBuffer().contains("TestCase"))
        noteTypes(parseFile(context, decl, add(source->getBuffer()), false).decls);
  }

  DiscoveredTests finish() {
    std::string imports = "import _TestRunner\n", lists;
    for (auto [index, file] : llvm::enumerate(files)) {
      findTests(file, file.syntax->decls, "");
      file.text += "\n" + file.helpers;
      if (!file.lists.empty()) {
        file.text += message("import _TestRunner\nfunc _tests{0}() -> [[_Test]] { [{1}] }\n", index,
                             llvm::join(file.lists, ", "));
        imports += message("@testable import {0}\n", file.module);
        lists += message("_tests{0}(), ", index);
      }
      *file.source = llvm::MemoryBuffer::getMemBufferCopy(file.text, (*file.source)->getBufferIdentifier());
    }
    return {imports + "_runTests([" + lists + "])\n", std::move(names)};
  }

 private:
  void noteTypes(ArrayRef<Decl*> decls, const std::string& prefix = "") {
    for (Decl* each : decls) {
      if (auto* alias = dyn_cast<TypeAliasDecl>(each); alias && alias->underlying)
        aliases[prefix + alias->name.text().str()] = nameOf(alias->underlying);
      auto* container = dyn_cast<ContainerDecl>(each);
      if (!container) continue;
      partsOf[prefix + nameOf(*container)].push_back(container);
      noteTypes(container->members, prefix + nameOf(*container) + ".");
    }
  }

  const SourceBuffer& add(StringRef text) {
    return context.sources.add("", llvm::MemoryBuffer::getMemBufferCopy(text), false);
  }

  void blankAttributes(TestFile& file) {
    const SourceBuffer& buffer = add((*file.source)->getBuffer());
    file.text = buffer.text.str();
    Lexer lexer(buffer, context.diagnostics);
    bool importsTesting = false;
    for (Token previous, token = lexer.lex(buffer.text.data()); !token.is(TokenKind::End);
         previous = token, token = lexer.lex(token.end())) {
      importsTesting |= previous.is(Word::Import) && token.text() == "Testing";
      bool isAttribute = previous.is(TokenKind::At) && (token.text() == "Test" || token.text() == "Suite");
      if (!importsTesting || !isAttribute) continue;
      const char* end = *token.end() == '(' ? lexer.skipBracketed(token.end()) : nullptr;
      StringRef inside = end ? StringRef(token.end() + 1, end - token.end() - 2) : "";
      size_t offset = token.begin - buffer.text.data();
      TestAttribute& attribute = file.attributes.emplace_back(offset, token.text() == "Suite");
      if (Token first = inside.empty() ? Token() : lexer.lex(inside.data()); first.is(TokenKind::String)) {
        attribute.displayName = first.text().str();
        inside = inside.drop_front(lexer.lex(first.end()).end() - inside.data() -
                                   !lexer.lex(first.end()).is(TokenKind::Comma));
      }
      attribute.arguments = inside.trim().rtrim(',').str();
      for (size_t position = offset - 1; buffer.text.data() + position < (end ? end : token.end());
           ++position)
        if (!llvm::isSpace(file.text[position])) file.text[position] = ' ';
    }
  }

  static std::string nameOf(TypeRepr* repr) {
    auto* named = dyn_cast<NamedRepr>(repr);
    return !named ? "" : (named->base ? nameOf(named->base) + "." : "") + named->name.text().str();
  }

  static std::string nameOf(ContainerDecl& container) {
    auto* extension = dyn_cast<ExtensionDecl>(&container);
    return extension ? nameOf(extension->extended) : container.name.text().str();
  }

  /// Whether calling `decl`, or anything in it, may need `await`.
  static bool needsAwait(const Decl& decl) {
    const auto* function = dyn_cast<FuncDecl>(&decl);
    const auto* nominal = dyn_cast<NominalDecl>(&decl);
    return decl.attribute("MainActor") || (function && function->effects.isAsync) ||
           (nominal && nominal->isActor);
  }

  /// Whether making, setting up or tearing down the type `name` may need `await`.
  bool fixtureNeedsAwait(StringRef name, unsigned depth = 0) const {
    return llvm::any_of(partsOf.lookup(name), [&](ContainerDecl* part) {
      auto isAsyncFixture = [](Decl* member) {
        auto* function = dyn_cast<FuncDecl>(member);
        return function && needsAwait(*function) &&
               (function->funcKind == FuncKind::Init || function->name == "setUp" ||
                function->name == "tearDown");
      };
      return needsAwait(*part) || llvm::any_of(part->members, isAsyncFixture) ||
             (!part->inherited.empty() && depth < partsOf.size() &&
              fixtureNeedsAwait(nameOf(part->inherited[0]), depth + 1));
    });
  }

  /// Adds the test methods of the class `name` and its superclasses. Returns whether it is an `XCTestCase`.
  bool gatherCaseMethods(StringRef name, const ModuleDecl* module, std::map<StringRef, FuncDecl*>& methods,
                         unsigned depth = 0) {
    if (name == "XCTestCase" || name == "XCTest.XCTestCase") return true;
    bool isCase = false;
    std::vector<ContainerDecl*> parts = partsOf.lookup(name);
    if (auto alias = aliases.find(name);
        parts.empty() && alias != aliases.end() && depth < aliases.size() + partsOf.size())
      return gatherCaseMethods(alias->second, module, methods, depth + 1);
    // A module's own class hides another module's of the same name.
    auto isOwn = [&](ContainerDecl* part) { return part->file->module == module; };
    if (llvm::any_of(parts,
                     [&](ContainerDecl* part) { return isOwn(part) && part->kind == DeclKind::Class; }))
      llvm::erase_if(parts, std::not_fn(isOwn));
    for (ContainerDecl* part : parts) {
      for (Decl* member : part->members) {
        auto* method = dyn_cast<FuncDecl>(member);
        if (method && method->name.text().starts_with("test") && method->params.empty() &&
            !method->isStatic() && returnsNothing(*method) && method->genericParams.empty() &&
            isVisible(*method) && isVisible(*part))
          methods.try_emplace(method->name.text(), method);
      }
      if (part->kind == DeclKind::Class && !part->inherited.empty() && depth < partsOf.size())
        isCase = gatherCaseMethods(nameOf(part->inherited[0]), part->file->module, methods, depth + 1);
    }
    return isCase;
  }

  static bool returnsNothing(const FuncDecl& function) {
    auto* tuple = dyn_cast_or_null<TupleRepr>(function.resultRepr);
    return !function.resultRepr || (tuple && tuple->elements.empty()) ||
           nameOf(function.resultRepr) == "Void";
  }

  static bool isVisible(const Decl& decl) {
    return decl.access != Access::Private && decl.access != Access::FilePrivate;
  }

  /// The attribute that was blanked out between `decl` and the declaration before it.
  static const TestAttribute* attributeOf(const TestFile& file, const Decl& decl, SourceLoc previous) {
    uint32_t start = file.syntax->buffer->start.offset;
    auto after = llvm::partition_point(
        file.attributes, [&](const TestAttribute& each) { return start + each.offset < decl.loc.offset; });
    return after != file.attributes.begin() && start + std::prev(after)->offset > previous.offset
               ? &*std::prev(after)
               : nullptr;
  }

  static std::vector<std::pair<Decl*, const TestAttribute*>> withAttributes(const TestFile& file,
                                                                            ArrayRef<Decl*> decls) {
    std::vector<std::pair<Decl*, const TestAttribute*>> pairs;
    SourceLoc previous = decls.empty() || !decls[0]->parent ? SourceLoc() : decls[0]->parent->loc;
    for (Decl* decl : decls) {
      pairs.emplace_back(decl, attributeOf(file, *decl, previous));
      auto* container = dyn_cast<ContainerDecl>(decl);
      previous = container ? container->closingBrace : decl->loc;
    }
    return pairs;
  }

  /// A suite's traits are written in its own file, where they can name what is private.
  void noteSuites(TestFile& file, ArrayRef<Decl*> decls, const std::string& prefix) {
    for (auto [decl, attribute] : withAttributes(file, decls)) {
      auto* container = dyn_cast<ContainerDecl>(decl);
      if (!container) continue;
      std::string name = prefix + nameOf(*container);
      noteSuites(file, container->members, name + ".");
      if (!attribute) continue;
      std::string helper = message("_traits{0}()", suiteTraits.size());
      file.helpers += message(
          "extension {0} { nonisolated static func {1} -> [any Trait] { [_SuiteName({2}), {3}\n] } }\n", name,
          helper, attribute->displayName.empty() ? "nil" : attribute->displayName, attribute->arguments);
      suiteTraits[message("{0}.{1}", file.module, name)] = name + "." + helper;
    }
  }

  /// An array of the traits of `suite` and of the suites around it.
  std::string traitsOf(StringRef module, StringRef suite) const {
    std::string traits = "[]", name = module.str();
    if (suite.empty()) return traits;
    for (StringRef part : llvm::split(suite, '.')) {
      auto known = suiteTraits.find(name += "." + part.str());
      traits += " + " + (known == suiteTraits.end() ? "[_SuiteName(nil) as any Trait]" : known->second);
    }
    return traits;
  }

  std::string describeTest(TestFile& file, FuncDecl& function, const TestAttribute& attribute,
                           StringRef suite) {
    std::string params, arguments, labels;
    for (auto [index, param] : llvm::enumerate(function.params)) {
      params += message("{0}p{1}", index ? ", " : "", index);
      labels += quoted((param->name ? param->name : param->label).text()) + ", ";
      arguments += message("{0}{1}{2}p{3}", index ? ", " : "", param->label, param->label ? ": " : "", index);
    }
    bool hasInstance = !suite.empty() && !function.isStatic();
    names.push_back(
        message("{0}.{1}{2}{3}", file.module, suite, suite.empty() ? "" : "/", fullNameOf(function)));
    bool awaits = needsAwait(function) || fixtureNeedsAwait(suite);
    StringRef keep = awaits ? "try await _keepAsync" : "try _keep";
    std::string instance = message("var suite = {0}({1}()); _mutate(&suite);", keep, suite);
    std::string call = message("{0} _ = {1}({2}`{3}`({4}))", hasInstance ? instance : "", keep,
                               hasInstance ? "suite." : "", function.name, arguments);
    return message("_makeTests(_Name({0}, {1}, [{2}]), {3}{4}) { {5} in {6} }", quoted(names.back()),
                   attribute.displayName.empty() ? quoted(fullNameOf(function))
                                                 : "_quoted(" + attribute.displayName + ")",
                   labels, traitsOf(file.module, suite),
                   attribute.arguments.empty() ? "" : ", " + attribute.arguments + "\n",
                   params.empty() ? "()" : params, awaits ? "try _waitFor { " + call + " }" : call);
  }

  void findTests(TestFile& file, ArrayRef<Decl*> decls, const std::string& suite) {
    std::vector<std::string> own;
    for (auto [decl, attribute] : withAttributes(file, decls)) {
      if (auto* function = dyn_cast<FuncDecl>(decl); function && attribute && !attribute->isSuite)
        own.push_back(describeTest(file, *function, *attribute, suite));
      auto* container = dyn_cast<ContainerDecl>(decl);
      if (!container) continue;
      std::string name = (suite.empty() ? "" : suite + ".") + nameOf(*container);
      findTests(file, container->members, name);

      std::map<StringRef, FuncDecl*> methods;
      if (decl->kind != DeclKind::Class || !container->genericParams.empty() || !isVisible(*decl) ||
          !gatherCaseMethods(name, decl->file->module, methods))
        continue;
      for (auto [methodName, method] : methods) {
        names.push_back(message("{0}.{1}/{2}", file.module, name, methodName));
        file.lists.push_back(
            message(needsAwait(*method) || fixtureNeedsAwait(name)
                        ? "[{0}._asyncTest({1}) { try await _keepAsync(($0 as! {0}).{2}()) }]"
                        : "[{0}._test({1}) { try _keep(($0 as! {0}).{2}()) }]",
                    name, quoted(names.back()), methodName));
      }
    }
    if (suite.empty() || own.empty()) return llvm::append_range(file.lists, own);
    // Inside the suite, the tests' arguments and traits can name its private and static members.
    file.helpers += message(
        "extension {0} { nonisolated fileprivate static func _tests{1}() -> [_Test] { _joined([{2}]) } }\n",
        suite, names.size(), llvm::join(own, ", "));
    file.lists.push_back(message("{0}._tests{1}()", suite, names.size()));
  }

  Context context;
  ModuleLoader loader;
  std::deque<TestFile> files;
  /// Each type's declaration and extensions.
  llvm::StringMap<std::vector<ContainerDecl*>> partsOf;
  llvm::StringMap<std::string> aliases;
  /// The call that gives the traits of each `@Suite`, by its type's name with the module's.
  llvm::StringMap<std::string> suiteTraits;
  std::vector<std::string> names;
};

}  // namespace

DiscoveredTests discoverTests(MutableArrayRef<Module> modules, const Request& request) {
  Discovery discovery(request);
  for (Module& module : modules)
    if (module.target->kind == "test")
      discovery.read(module);
    else
      discovery.readHelpers(module);
  return discovery.finish();
}

}  // namespace apus::package
