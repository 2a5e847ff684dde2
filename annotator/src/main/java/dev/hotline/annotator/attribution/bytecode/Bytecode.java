package dev.hotline.annotator.attribution.bytecode;

import dev.hotline.annotator.attribution.op.Fit;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.op.Operation;
import dev.hotline.annotator.bytecode.MethodCode;
import dev.hotline.format.Frame;
import dev.hotline.format.FrameKind;
import dev.hotline.format.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** One bytecode in one scope. There is one object for each, so they compare by identity. */
public final class Bytecode {
  private static final Operation UNKNOWN = Operation.of(Op.CALL);
  private static final int MAX_COPIES = 4;

  private final Scope scope;
  private final int id;
  private final int bci;
  private final int line;
  private final Map<Method, Scope> callees = new LinkedHashMap<>(2);
  private boolean calleesSought;
  private boolean called;
  private @Nullable Operation operation;
  private boolean byConstant;
  private boolean loopSought;
  private Optional<Bytecode> loopHead = Optional.empty();
  private @Nullable List<Bytecode> storedValues;
  private @Nullable List<List<Bytecode>> operands;

  Bytecode(Scope scope, int bci, int line) {
    this.scope = scope;
    this.id = scope.compilation().nextBytecodeId();
    this.bci = bci;
    this.line = line;
  }

  public Scope scope() {
    return scope;
  }

  /** A number that no other bytecode of its compilation has. */
  public int id() {
    return id;
  }

  public int bci() {
    return bci;
  }

  public int line() {
    return line;
  }

  /** The frames from the compiled method down to this bytecode. */
  public List<Frame> frames(FrameKind tier) {
    List<Frame> frames = new ArrayList<>();
    for (Bytecode at = this; at != null; at = at.scope.caller()) {
      FrameKind kind = at.scope.caller() == null ? tier : FrameKind.INLINED;
      frames.add(0, new Frame(at.scope.method(), at.bci, at.line, kind));
    }
    return frames;
  }

  /** Whether these frames, the compiled method's first, lead to this bytecode. */
  public boolean isAt(List<Frame> frames) {
    Bytecode at = scope.depth() + 1 == frames.size() ? this : null;
    for (int i = frames.size() - 1; at != null; i--, at = at.scope.caller()) {
      Frame frame = frames.get(i);
      if (Math.max(0, at.bci) != Math.max(0, frame.bci())
          || !at.scope.method().equals(frame.method())) {
        return false;
      }
    }
    return scope.depth() + 1 == frames.size();
  }

  Optional<AbstractInsnNode> insn() {
    MethodCode code = bci < 0 ? null : scope.code().orElse(null);
    return code == null ? Optional.empty() : Optional.of(code.insn(code.positionAt(bci)));
  }

  private Operation unfolded() {
    if (bci == Frame.NO_BCI) {
      return Operation.of(Op.NOTHING);
    }
    MethodCode code = scope.code().orElse(null);
    return code == null
        ? UNKNOWN
        : Operations.of(code.insn(code.positionAt(bci)), scope.compilation().classes());
  }

  /** The method that this calls, as the bytecode names it. */
  public Optional<Method> namedMethod() {
    return insn()
        .filter(MethodInsnNode.class::isInstance)
        .map(MethodInsnNode.class::cast)
        .map(call -> new Method(call.owner.replace('/', '.'), call.name, call.desc));
  }

  /** What it does once the JIT has folded constants. Unknown bytecode may do anything. */
  public Operation operation() {
    if (operation == null) {
      operation = fold(unfolded());
    }
    return operation;
  }

  private Operation fold(Operation unfolded) {
    boolean pure =
        switch (unfolded.op()) {
          case LOAD, STORE, CALL, EXPANSION, RETURN, JUMP, NOTHING, CONSTANT -> false;
          default -> true;
        };
    if (!pure) {
      return unfolded;
    }
    int constants = 0;
    for (List<Bytecode> operand : operands()) {
      constants += isConstant(operand) ? 1 : 0;
    }
    byConstant = constants > 0 || insn().orElseThrow().getOpcode() == Opcodes.IINC;
    return constants > 0 && constants == operands().size() ? Operation.of(Op.CONSTANT) : unfolded;
  }

  /** Looks back only through a few conversions, so that a long chain costs no more. */
  private static boolean isConstant(List<Bytecode> operand) {
    List<Bytecode> producers = operand;
    for (int copies = 0; copies <= MAX_COPIES && producers.size() == 1; copies++) {
      Bytecode producer = producers.get(0);
      Op op = producer.unfolded().op();
      if (op != Op.COPY || producer.operands().size() != 1) {
        return op == Op.CONSTANT;
      }
      producers = producer.operands().get(0);
    }
    return false;
  }

  public Op op() {
    return operation().op();
  }

  public Fit fit(Operation instruction) {
    return Translations.fit(this, instruction);
  }

  /** Whether it enters or leaves a monitor, or is a method's entry, which may do so. */
  public boolean isOfMonitor() {
    return insn()
        .map(it -> it.getOpcode() == Opcodes.MONITORENTER || it.getOpcode() == Opcodes.MONITOREXIT)
        .orElse(bci == Frame.NO_BCI);
  }

  /** Whether one of its operands is a constant. */
  public boolean hasConstantOperand() {
    return op() == Op.CONSTANT || byConstant;
  }

  public boolean hasOperands() {
    return !operands().isEmpty();
  }

  /** For each operand, the bytecodes that may have produced it. One from outside has none. */
  List<List<Bytecode>> operands() {
    if (operands == null) {
      operands = Producers.ofOperands(this);
    }
    return operands;
  }

  /** For a load of a field, the bytecodes whose value the JIT may use in its place. */
  List<Bytecode> storedValues() {
    if (storedValues == null) {
      storedValues = FieldStores.valuesFor(this);
    }
    return storedValues;
  }

  Scope inline(Method callee) {
    return callees.computeIfAbsent(callee, method -> new Scope(scope.compilation(), this, method));
  }

  /** Notes that an instruction makes this call, so that no callee is guessed at. */
  public void markCalled() {
    called = true;
    calleesSought = true;
  }

  /** Whether a record shows that a method was inlined here. */
  public boolean hasRecordedCallee() {
    return callees.values().stream().anyMatch(Scope::isRecorded);
  }

  boolean isCalled() {
    return called;
  }

  /** The methods that were inlined here, or that would have been if no instruction calls them. */
  public Collection<Scope> callees() {
    if (!calleesSought) {
      calleesSought = true;
      if (op() == Op.CALL) {
        Callees.of(this, !callees.isEmpty()).forEach(this::inline);
      }
    }
    return callees.isEmpty() ? List.of() : List.copyOf(callees.values());
  }

  /** Whether this is a call whose callee's bytecode is at hand. Inlined, it has no instructions. */
  public boolean isSeenInto() {
    for (Scope callee : callees()) {
      if (callee.hasCode() || callee.isGenerated()) {
        return true;
      }
    }
    return false;
  }

  /** The head of the innermost loop around this bytecode or around a call that leads to it. */
  public Optional<Bytecode> loop() {
    if (!loopSought) {
      loopSought = true;
      loopHead = findLoop();
    }
    return loopHead;
  }

  private Optional<Bytecode> findLoop() {
    for (Bytecode at = this; at != null; at = at.scope.caller()) {
      Optional<MethodCode> code = at.scope.code();
      int head = code.isEmpty() || at.bci < 0 ? -1 : code.get().loop(code.get().positionAt(at.bci));
      if (head >= 0) {
        return Optional.of(at.scope.atPosition(code.get(), head));
      }
    }
    return Optional.empty();
  }

  /**
   * How many bytes of bytecode lie from this to another, in the innermost scope that holds both. It
   * is negative if the other comes first.
   */
  public int distanceTo(Bytecode other) {
    Bytecode from = this;
    Bytecode to = other;
    while (from.scope != to.scope) {
      if (from.scope.depth() >= to.scope.depth()) {
        from = Optional.ofNullable(from.scope.caller()).orElseThrow();
      } else {
        to = Optional.ofNullable(to.scope.caller()).orElseThrow();
      }
    }
    return to.bci - from.bci;
  }

  boolean isWithin(Bytecode call) {
    Bytecode at = scope.caller();
    while (at != null && !at.equals(call)) {
      at = at.scope.caller();
    }
    return at != null;
  }

  /** Whether both are on one line of one scope. */
  public boolean sharesLineWith(Bytecode other) {
    return scope == other.scope && line == other.line;
  }

  /** The JVM is slow to give an object its first identity hash. */
  @Override
  public int hashCode() {
    return id;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public String toString() {
    return scope.method().name() + ":" + line + "@" + bci;
  }
}
