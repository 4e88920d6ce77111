// Turns each coroutine that was not inlined into ordinary functions. The first runs as far as a `yield`, and
// returns what is yielded, a frame on the heap, and the function that resumes from that `yield`:
//
//   %v = begin_apply %f(%x)        (%v, %frame, %resume) = apply %f(%x)
//   end_apply %v              =>   apply %resume(%frame, false)
#include "opt/pass.h"
#include "sil/cloner.h"

namespace apus::opt {
namespace {

constexpr FunctionTraits thin{.convention = Convention::Thin};

Type frameType(TypeContext& types) { return types.builtin(BuiltinKind::NativeObject); }

const FunctionType* resumeType(TypeContext& types) {
  return types.function({frameType(types), types.builtinInteger(1)},
                        {ParamFlags{.isOwned = true}, ParamFlags{}}, types.voidType(), thin);
}

const FunctionType* splitType(TypeContext& types, const FunctionType* type) {
  if (type->traits.coroutine == Coroutine::None) return type;
  Type yielded = type->traits.coroutine == Coroutine::Modify ? types.rawPointer() : type->result();
  return types.function(type->params(), type->flags,
                        types.tuple({yielded, frameType(types), resumeType(types)}), thin);
}

/// An address is kept as a pointer.
Type savedType(TypeContext& types, const Value& value) {
  return value.isAddress ? types.rawPointer() : value.type;
}

Value* toSaved(Builder& builder, Value* value) {
  return value->isAddress ? builder.emit(Opcode::AddressToPointer, builder.types.rawPointer(), value) : value;
}

Value* fromSaved(Builder& builder, Value* saved, const Value& original) {
  return original.isAddress ? builder.emit(Opcode::PointerToAddress, original.type, saved) : saved;
}

void rewriteCall(PassContext& context, Inst& begin) {
  Builder builder = context.before(begin);
  Value* results = builder.apply(begin.operand(0), ArrayRef(begin.operandValues()).drop_front());
  Value* yielded = fromSaved(builder, builder.project(results, 0), begin);
  Value* frame = builder.project(results, 1);
  Value* resume = builder.project(results, 2);
  for (Use* use : begin.uses()) {
    Inst& end = *use->user;
    if (!endsCoroutine(end)) continue;
    builder.moveBefore(end);
    if (!yielded->isAddress) context.markEnd(builder, yielded);
    builder.apply(
        resume, {frame, builder.integer(context.types.builtinInteger(1), end.opcode == Opcode::AbortApply)});
    end.erase();
  }
  replace(begin, yielded);
}

/// The values from before `yield` that are used after it.
SetVector<Value*> liveAcross(Inst& yield) {
  SetVector<Block*> after(yield.successors.begin(), yield.successors.end());
  for (size_t next = 0; next < after.size(); ++next) after.insert_range(after[next]->successors());
  SetVector<Value*> live;
  for (Block* block : after)
    for (Inst& inst : block->insts)
      for (Use& use : inst.operands)
        if (!after.contains(use.value->block)) live.insert(use.value);
  return live;
}

/// A coroutine's stack slots and the values that live across its yields, as the elements of a tuple in a box.
struct Frame {
  MapVector<Value*, unsigned> elements;
  Type contents = nullptr;  ///< Null if there are none.

  Value* address(Builder& builder, Value* box, Value* value) const {
    return builder.project(builder.projectBox(box), elements.lookup(value));
  }
};

class ResumeCloner final : public Cloner {
 public:
  ResumeCloner(PassContext& context, Inst& yield, const Frame& frame, Function& resume)
      : Cloner(context.types, *yield.block->function, resume), context(context), yield(yield), frame(frame) {}

  void run() {
    SmallVector<Value*> noArguments(source.entry().arguments.size());
    cloneBody(*builder.function.addEntry(), noArguments);
  }

 private:
  void emitEntry() {
    Block& entry = builder.function.entry();
    if (frame.contents) box = builder.emit(Opcode::Convert, types.box(frame.contents), entry.arguments[0]);
    for (Value* value : liveAcross(yield)) {
      Value* element = frame.address(builder, box, value);
      Opcode load = context.isTrivial(element->type) ? Opcode::LoadCopy : Opcode::LoadTake;
      setMapping(value, value->as(Opcode::AllocStack)
                            ? element
                            : fromSaved(builder, builder.load(load, element), *value));
    }
    builder.condBr(entry.arguments[1], *mapBlock(yield.successors[1]), *mapBlock(yield.successors[0]));
  }

  Value* visit(Inst& inst) override {
    if (inst.block == &source.entry()) {
      emitEntry();
    } else if (inst.opcode == Opcode::Return || inst.opcode == Opcode::Unwind) {
      if (box) builder.emit(Opcode::DeallocBox, nullptr, box);
      builder.ret(builder.voidValue());
    } else if (inst.opcode != Opcode::DebugValue) {
      return clone(inst);
    }
    return nullptr;
  }

  PassContext& context;
  Inst& yield;
  const Frame& frame;
  Value* box = nullptr;
};

class Splitter {
 public:
  explicit Splitter(PassContext& context) : context(context), types(context.types) {}

  void split(Function& function) {
    if (!function.isDefined()) return void(function.type = splitType(types, function.type));
    for (Inst* access : collect(function, Opcode::BeginAccess)) callRuntimeFor(*access);
    for (Inst* end : collect(function, Opcode::DeallocStack)) end->erase();
    std::vector<Inst*> yields = collect(function, Opcode::Yield);
    Frame frame = layOut(function, yields);
    SmallVector<Function*, 2> resumes;
    for (Inst* yield : yields) {
      std::string suffix = "resume." + std::to_string(resumes.size());
      resumes.push_back(&context.addFunction(function, suffix, resumeType(types)));
      ResumeCloner(context, *yield, frame, *resumes.back()).run();
    }

    Builder builder = context.before(function.entry().insts.front());
    Value* box = frame.contents ? builder.allocBox(frame.contents)
                                : builder.builtin(BuiltinId::EmptyStorage, frameType(types), {});
    function.type = splitType(types, function.type);
    for (auto [yield, resume] : llvm::zip_equal(yields, resumes)) {
      builder.moveBefore(*yield);
      for (Value* value : liveAcross(*yield))
        if (!value->as(Opcode::AllocStack))
          builder.storeInit(toSaved(builder, value), frame.address(builder, box, value));
      builder.ret(builder.aggregate(function.type->result(), {toSaved(builder, yield->operand(0)),
                                                              convertTo(builder, box, frameType(types)),
                                                              builder.functionRef(*resume)}));
      yield->erase();
    }
    for (Value* value : llvm::make_first_range(frame.elements)) {
      Inst* slot = value->as(Opcode::AllocStack);
      if (!slot) continue;
      builder.moveBefore(*slot);
      replace(*slot, frame.address(builder, box, slot));
    }
    removeUnreachableBlocks(function);
  }

 private:
  Frame layOut(Function& function, ArrayRef<Inst*> yields) {
    Frame frame;
    SmallVector<Type> elements;
    auto add = [&](Value* value, Type type) {
      if (frame.elements.insert({value, elements.size()}).second) elements.push_back(type);
    };
    for (Inst* slot : collect(function, Opcode::AllocStack)) add(slot, slot->type);
    for (Inst* yield : yields) {
      for (Value* value : liveAcross(*yield)) {
        if (stripConversions(value)->as(Opcode::PartialApplyOnStack))
          context.sema.context.diagnostics.unsupported(
              yield->loc, "a non-escaping closure that lives across a dynamically dispatched 'yield'");
        add(value, savedType(types, *value));
      }
    }
    // There is no tuple of one element.
    if (elements.size() == 1) elements.push_back(types.voidType());
    if (!elements.empty()) frame.contents = types.tuple(elements);
    return frame;
  }

  Function& runtimeFunction(StringRef name, ArrayRef<Type> params) {
    Function*& function = runtimeFunctions[name];
    if (function) return *function;
    function =
        context.program.functions.emplace_back(std::make_unique<Function>(context.sema.context.arena)).get();
    function->name = name;
    function->type = types.function(params, {}, types.voidType(), thin);
    function->isExternal = true;
    return *function;
  }

  /// Code generation would keep a tracked access's record on the stack, so here it gets a slot in the frame.
  void callRuntimeFor(Inst& access) {
    Type word = types.builtinInteger(64), pointer = types.rawPointer();
    constexpr int64_t isTrackedModification = 0x21;
    Builder builder = context.before(access);
    Value* record = toSaved(builder, builder.allocStack(types.tuple({word, word, word})));
    builder.apply(
        builder.functionRef(runtimeFunction("swift_beginAccess", {pointer, pointer, word})),
        {toSaved(builder, access.operand(0)), record, builder.integer(word, isTrackedModification)});
    for (Use* use : access.uses()) {
      if (use->user->opcode != Opcode::EndAccess) continue;
      builder.moveBefore(*use->user);
      builder.apply(builder.functionRef(runtimeFunction("swift_endAccess", pointer)), record);
      use->user->erase();
    }
    replace(access, access.operand(0));
  }

  PassContext& context;
  TypeContext& types;
  llvm::StringMap<Function*> runtimeFunctions;
};

}  // namespace

void splitCoroutines(PassContext& context) {
  std::vector<Function*> coroutines;
  for (auto& function : context.program.functions)
    if (function->type->traits.coroutine != Coroutine::None) coroutines.push_back(function.get());
  if (coroutines.empty()) return;
  for (auto& function : context.program.functions) {
    for (Inst* begin : collect(*function, Opcode::BeginApply)) {
      begin->operand(0)->type = splitType(context.types, begin->calleeType());
      rewriteCall(context, *begin);
    }
  }
  Splitter splitter(context);
  for (Function* coroutine : coroutines) splitter.split(*coroutine);
}

}  // namespace apus::opt
