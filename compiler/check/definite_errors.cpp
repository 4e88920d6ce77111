// What definite initialisation rejects.
#include "check/definite.h"

namespace apus::definite {

namespace {

class Reporter {
 public:
  Reporter(Diagnostics& diagnostics, const Facts& facts, const Access& access)
      : diagnostics(diagnostics), facts(facts), access(access), variable(facts.variables[access.variable]) {}

  void check() {
    switch (access.action) {
      case Action::Declare:
      case Action::Destroy: return;
      case Action::Store: return checkStore();
      case Action::Event: return checkEvent();
      case Action::Take:
        // Each `return` of an initialiser has been checked on its own.
        if (variable.kind() == Mark::Consumable) checkUse("used");
        return;
      case Action::Read: return checkUse("used");
      case Action::Change:
        if (!access.isAll(State::Full))
          return checkUse(access.inst->opcode == sil::Opcode::Assign ? "used" : "passed by reference");
        if (!(access.isWhole && isSelf()) && firstOf([](const Element& each, State) { return each.isLet; }))
          error("immutable value '{0}' must not be changed", nameOf(facts.elements[access.span.first]));
    }
  }

 private:
  template <class... Args>
  Diagnostic& error(StringRef pattern, const Args&... args) {
    return diagnostics.error(access.inst->loc, pattern, args...);
  }

  bool isSelf() const { return variable.kind() >= Mark::StructSelf; }
  bool isObject() const { return variable.kind() >= Mark::RootSelf; }
  bool isInClass() const {
    return variable.mark->type->nominal() && variable.mark->type->nominal()->isClass();
  }

  const Element* firstOf(function_ref<bool(const Element&, State)> test) const {
    for (auto [index, state] : llvm::zip(access.span.indices(), access.before))
      if (test(facts.elements[index], state)) return &facts.elements[index];
    return nullptr;
  }

  const Element* firstMissing() const {
    return firstOf([](const Element&, State state) { return state != State::Full; });
  }

  std::string nameOf(const Element& element) const {
    return access.isWhole && !isSelf() && access.isAll(access.before[0])
               ? variable.mark->decl->name.text().str()
               : element.name;
  }

  void noteMissing(Diagnostic& diagnostic) const {
    for (auto [index, state] : llvm::zip(access.span.indices(), access.before)) {
      const Element& element = facts.elements[index];
      if (state != State::Full && element.field)
        diagnostic.note(element.field->loc, "'{0}' not initialized", element.name);
    }
  }

  void checkUse(StringRef how) {
    const Element* missing = firstMissing();
    if (!missing) return;
    Decl& decl = *variable.mark->decl;
    if (variable.kind() == Mark::Consumable) {
      diagnostics.error(decl.loc, "'{0}' used after consume", decl.name).note(access.inst->loc, "used here");
    } else if (variable.kind() == Mark::DelegatingSelf) {
      error(isInClass() ? "'self' used before 'self.init' call"
                        : "'self' used before 'self.init' call or assignment to 'self'");
    } else if (!access.isWhole || !isSelf()) {
      error("{0} '{1}' {2} before being initialized", missing->isLet ? "constant" : "variable",
            nameOf(*missing), how);
    } else if (variable.kind() == Mark::DerivedSelf) {
      error("'self' used before 'super.init' call");
    } else if (access.action == Action::Event && isObject()) {
      noteMissing(error("'self' captured by a closure before all members were initialized"));
    } else {
      noteMissing(error("'self' used before all stored properties are initialized"));
    }
  }

  void checkStore() {
    if (variable.kind() == Mark::DelegatingSelf) {
      if (access.inst->flag && isInClass() && !access.isAll(State::Empty))
        error("'self.init' called multiple times in initializer");
    } else if (const Element* set = firstOf(
                   [](const Element& each, State state) { return each.isLet && state != State::Empty; })) {
      error("immutable value '{0}' may only be initialized once", nameOf(*set));
    }
  }

  void checkEvent() {
    const Element* missing = firstMissing();
    switch (access.event()) {
      case InitEvent::IsComplete:
      case InitEvent::DidCallSuper: return;
      case InitEvent::Capture: return checkUse("captured by a closure");
      case InitEvent::WillCallSuper:
        if (access.before.back() != State::Empty) {
          error("'super.init' called multiple times in initializer");
        } else if (missing->type) {
          error("property '{0}' not initialized at {1}super.init call", missing->name,
                access.inst->flag ? "implicitly generated " : "");
        }
        return;
      case InitEvent::Return:
        if (!missing) return;
        if (variable.kind() == Mark::DelegatingSelf || variable.kind() == Mark::DerivedSelf) {
          error("'{0}.init' isn't called on all paths before returning from initializer",
                isObject() ? "super" : "self");
        } else {
          noteMissing(error("return from initializer without initializing all stored properties"));
        }
    }
  }

  Diagnostics& diagnostics;
  const Facts& facts;
  const Access& access;
  const Variable& variable;
};

}  // namespace

bool diagnose(Diagnostics& diagnostics, const Facts& facts) {
  unsigned errors = diagnostics.errorCount();
  // One expression may make several accesses, but deserves one message.
  DenseSet<std::pair<unsigned, uint32_t>> reported;
  for (bool wantsEvents : {true, false}) {
    for (const Access& access : facts.accesses) {
      std::pair place(access.variable, access.inst->loc.offset);
      if (access.before.empty() || (access.action == Action::Event) != wantsEvents ||
          reported.contains(place))
        continue;
      unsigned soFar = diagnostics.errorCount();
      Reporter(diagnostics, facts, access).check();
      if (diagnostics.errorCount() != soFar) reported.insert(place);
    }
  }
  return diagnostics.errorCount() == errors;
}

}  // namespace apus::definite
