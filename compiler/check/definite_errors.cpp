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
        if (variable.kind() == Mark::Consumable || access.inst->flag) checkUse("used");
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
    Type type = variable.mark->type;
    return classOfOpenedSelf(type) || type->isClass();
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
    if (variable.kind() == Mark::DelegatingSelf) {
      error(isInClass()
                ? "'self' has no value until 'self.init' has been called"
                : "'self' has no value until 'self.init' has been called or 'self' has been assigned");
    } else if (!access.isWhole || !isSelf()) {
      error("{0} '{1}' {2} before being initialized", missing->isLet ? "constant" : "variable",
            nameOf(*missing), how);
    } else if (variable.kind() == Mark::DerivedSelf) {
      error("'self' cannot be used until 'super.init' has been called");
    } else if (access.action == Action::Event && isObject()) {
      noteMissing(error("a closure cannot capture 'self' until each stored property has a value"));
    } else {
      noteMissing(error("'self' cannot be used until each stored property has a value"));
    }
  }

  void checkStore() {
    if (variable.kind() == Mark::DelegatingSelf) return;
    if (const Element *set =
            firstOf([](const Element& each, State state) { return each.isLet && state != State::Empty; })) {
      error("'{0}' is a constant, and may already have a value here", nameOf(*set));
    }
  }

  void checkEvent() {
    const Element* missing = firstMissing();
    switch (access.event()) {
      case InitEvent::IsComplete:
      case InitEvent::Use:
      case InitEvent::DidCallSuper: return;
      case InitEvent::Capture: return checkUse("captured by a closure");
      case InitEvent::WillCallSuper:
        if (access.before.back() != State::Empty) {
          error("'super.init' may already have been called on the way here");
        } else if (missing->type) {
          error("property '{0}' not initialized at {1}super.init call", missing->name,
                access.inst->flag ? "implicitly generated " : "");
        }
        return;
      case InitEvent::Return:
        if (!missing) return;
        if (variable.kind() == Mark::DelegatingSelf || variable.kind() == Mark::DerivedSelf) {
          error("this initializer can return without having called '{0}.init'",
                isObject() ? "super" : "self");
        } else {
          noteMissing(error("this initializer can return while a stored property has no value"));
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
  std::vector<const Access*> ordered;
  for (const auto& accesses : facts.inBlock) llvm::append_range(ordered, accesses);
  // One expression may make several accesses, but deserves one message.
  DenseSet<std::pair<unsigned, uint32_t>> reported;
  DenseSet<unsigned> consumed;
  auto comesFirst = [](const Access& access) {
    return access.action == Action::Event && access.event() != InitEvent::Use;
  };
  for (bool wantsEvents : {true, false}) {
    for (const Access& access : llvm::make_pointee_range(ordered)) {
      std::pair place(access.variable, access.inst->loc.offset);
      if (access.before.empty() || comesFirst(access) != wantsEvents || reported.contains(place) ||
          consumed.contains(access.variable))
        continue;
      if (diagnoseMove(diagnostics, facts, access)) {
        consumed.insert(access.variable);
        continue;
      }
      unsigned soFar = diagnostics.errorCount();
      Reporter(diagnostics, facts, access).check();
      if (diagnostics.errorCount() != soFar) reported.insert(place);
    }
  }
  return diagnostics.errorCount() == errors;
}

}  // namespace apus::definite
