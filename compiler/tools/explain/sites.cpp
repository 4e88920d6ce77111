#include "tools/explain/sites.h"

#include "sil/print.h"
#include "types/layout.h"

namespace apus::tools {
namespace {

using sil::Entry;
using sil::Inst;
using sil::Opcode;
using sil::Ref;

/// Whether it is one of the library's functions that checking spells sugar out with.
bool isSupport(const Decl& decl) { return decl.file->module->isLibrary && decl.name.text().starts_with("_"); }

/// What the source itself names, as opposed to what checking and lowering add.
struct WrittenUses : Walker {
  DenseSet<std::pair<uint32_t, const Decl*>> named;  ///< With a null declaration for a call of a value.
  SetVector<StorageExpr*> properties;
  DenseSet<uint32_t> arrayLiterals;

  void visit(Expr*& expr) override {
    walkChildren(*expr);
    if (expr->isImplicit) return;
    if (auto* invoke = dyn_cast<InvokeExpr>(expr); invoke && !isSupport(*invoke->callee))
      named.insert({expr->loc.offset, invoke->callee});
    if (isa<CallExpr>(expr)) named.insert({expr->loc.offset, nullptr});
    if (auto* array = dyn_cast<ArrayLiteralExpr>(expr); array && !array->elements.empty())
      arrayLiterals.insert(expr->loc.offset);
    if (auto* storage = dyn_cast<StorageExpr>(expr)) {
      named.insert({expr->loc.offset, storage->decl});
      if (storage->decl->isMember()) properties.insert(storage);
    }
  }
  using Walker::visit;
};

class SiteFinder {
 public:
  explicit SiteFinder(Lowering& lowering) : lowering(lowering), sema(lowering.sema), layouts(sema.types) {}

  std::vector<CodeSite> run(ArrayRef<sil::Function*> functions) {
    SmallVector<sil::Function*> withSource;
    for (sil::Function* function : functions)
      if (function->ref && !function->isThunk && readSource(function->ref)) withSource.push_back(function);
    for (sil::Function* function : withSource) {
      enclosing = function->ref;
      for (sil::Block& block : function->blocks)
        for (Inst& inst : block.insts)
          if (inst.loc && !sema.context.sources.isInLibrary(inst.loc))
            inst.isCall() ? visitCall(inst) : visitOther(inst);
    }
    for (StorageExpr* access : written.properties) addField(*access);

    std::vector<CodeSite> ordered;
    for (auto& [key, site] : sites) ordered.push_back(std::move(site));
    return ordered;
  }

 private:
  /// Returns whether a person wrote `ref`'s body.
  bool readSource(Ref ref) {
    if (Expr* value = lowering.valueOf(ref)) return written.visit(value), true;
    FuncDecl* source = lowering.sourceOf(ref);
    if (!source || !source->body) return false;
    if (source->isLocal() && !source->isAccessor()) return true;
    if (source->isImplicit && source->funcKind != FuncKind::TopLevel && source->funcKind != FuncKind::Closure)
      return false;
    written.visit(*source);
    return true;
  }

  /// Lowering repeats `defer` bodies and initial values, so a site may be met more than once.
  CodeSite& add(SiteKind kind, SourceLoc loc, std::string name) {
    CodeSite& site = sites[{loc, kind, name}];
    site = {.kind = kind, .loc = loc, .name = std::move(name), .enclosing = enclosing};
    return site;
  }

  void visitCall(Inst& call) {
    auto* reference = dyn_cast<Inst>(call.operand(0));
    Ref member = !reference ? Ref() : reference->function ? reference->function->ref : reference->member;
    if (reference && reference->decl && member) member.decl = reference->decl;
    if (!member) {
      if (!written.named.contains({call.loc.offset, nullptr})) return;
      CodeSite& site =
          add(SiteKind::Call, call.loc, message("a function of type {0}", call.operand(0)->type));
      site.how = "closure";
      site.rule = "a function value holds the address of its code";
      site.opcode = Opcode::PartialApply;
      return;
    }
    if (member.decl->name == "_allocateUninitializedArray" && written.arrayLiterals.contains(call.loc.offset))
      addAllocation(call, Opcode::Builtin, message("the elements of {0}", call.type->children[0]),
                    "an array keeps its elements in a buffer that copies share")
          .member = member;
    bool isUsers =
        !member.decl->file->module->isLibrary && !member.decl->isImplicit && member.entry <= Entry::Modify;
    if (!isUsers && !written.named.contains({call.loc.offset, member.decl})) return;
    called.insert({call.loc.offset, member.decl});
    CodeSite& site = add(SiteKind::Call, call.loc, sil::describe(sema, member));
    site.member = member;
    site.opcode = reference->opcode;
    explainDispatch(lowering, *reference, site);

    NominalDecl* owner = member.entry == Entry::Allocator ? sema.nominalOf(member.decl->parent) : nullptr;
    if (owner && owner->isClass() && sema.isDesignated(cast<FuncDecl>(*member.decl)))
      addAllocation(call, Opcode::AllocRef, message("an instance of {0}", owner->name),
                    "an object lives for as long as anything refers to it")
          .member = member;
  }

  CodeSite& addAllocation(const Inst& inst, Opcode opcode, std::string name, StringRef rule) {
    CodeSite& site = add(SiteKind::Allocation, inst.loc, std::move(name));
    site.how = opcode == Opcode::PartialApplyOnStack ? "stack" : "heap";
    site.rule = rule;
    site.opcode = opcode;
    return site;
  }

  void visitOther(Inst& inst) {
    bool captures = inst.operands.size() > 1;
    if (inst.opcode == Opcode::AllocBox && inst.decl)
      addAllocation(inst, inst.opcode, message("a box for '{0}'", inst.decl->name),
                    "an escaping closure shares the variable");
    else if (inst.opcode == Opcode::AllocBox)
      addAllocation(inst, inst.opcode, message("a box for {0}", inst.type->children[0]),
                    "the case is indirect");
    else if (inst.opcode == Opcode::PartialApply && captures)
      addAllocation(inst, inst.opcode, "a closure's context", "the closure captures values, and may escape");
    else if (inst.opcode == Opcode::PartialApplyOnStack && captures)
      addAllocation(inst, inst.opcode, "a closure's context", "the closure cannot escape");
    else if (inst.opcode == Opcode::InitExistential)
      visitErasure(inst);
    else if (inst.opcode == Opcode::ObjCMethod || inst.opcode == Opcode::ObjCSuperMethod)
      visitMessage(inst);
  }

  void visitMessage(Inst& lookup) {
    called.insert({lookup.loc.offset, lookup.member.decl});
    CodeSite& site = add(SiteKind::Call, lookup.loc, sil::describe(sema, lookup.member));
    site.member = lookup.member;
    site.opcode = lookup.opcode;
    explainMessage(sema, lookup, site);
  }

  void visitErasure(Inst& inst) {
    Type contents = inst.operand(0)->type;
    if (contents->contains(TypeKind::GenericParam) || contents->contains(TypeKind::Opened)) return;
    const Layout& layout = layouts.of(sema.types.reveal(contents));
    ExistentialForm form = layouts.formOf(inst.type);
    std::string name = message("a box for {0} in {1}", contents, inst.type);
    if (form == ExistentialForm::Error)
      addAllocation(inst, inst.opcode, name, "an error is one reference");
    else if (form == ExistentialForm::Opaque && !layout.fitsExistentialBuffer())
      addAllocation(inst, inst.opcode, name,
                    message(layout.holdsWeakReference
                                ? "a value with a weak reference is never kept in place"
                                : "its {0} bytes, aligned to {1}, do not fit the existential's three words",
                            layout.size, layout.alignment));
  }

  void addField(StorageExpr& access) {
    StorageDecl& storage = *access.decl;
    if (called.contains({access.loc.offset, &storage}) || !sema.hasStorage(storage)) return;
    enclosing = {};
    CodeSite& site = add(SiteKind::Field, access.loc, sil::describe(sema, {&storage}));
    site.how = "field";
    if (storage.isStatic())
      site.rule = "a static stored property is a global, initialised on its first use";
    else if (!sema.nominalOf(storage.parent)->isClass())
      site.rule = "a struct's stored property is at a fixed offset";
    else if (cast<VarDecl>(storage).isLet)
      site.rule = "a stored 'let' cannot be overridden";
    else if (lowering.dispatchOf({&storage, Entry::Getter}) == Dispatch::Direct)
      site.rule = "a final stored property cannot be overridden";
    else
      site.rule = "initialisers, 'deinit', observers and 'super' go straight to the storage";
  }

  Lowering& lowering;
  Sema& sema;
  Layouts layouts;
  WrittenUses written;
  DenseSet<std::pair<uint32_t, const Decl*>> called;
  Ref enclosing;
  std::map<std::tuple<SourceLoc, SiteKind, std::string>, CodeSite> sites;
};

}  // namespace

std::vector<CodeSite> findSites(Lowering& lowering, ArrayRef<sil::Function*> functions) {
  return SiteFinder(lowering).run(functions);
}

}  // namespace apus::tools
