package dev.hotline.annotator.attribution.tree;

import dev.hotline.annotator.attribution.machine.Condition;
import dev.hotline.annotator.attribution.machine.Constants;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One bytecode in one scope. There is one object for each, so they compare by identity. */
public final class BytecodeSite {
  static final int NO_POSITION = -1;

  private final Scope scope;
  private final int id;
  private final int position;
  private final int bci;
  private final int line;
  private List<Scope> callees = List.of();
  private boolean calleesSought;
  private boolean recorded;
  private boolean called;
  private boolean trap;
  private int trapped = BytecodeFlow.NONE;
  private @Nullable Action action;
  private @Nullable Certainty certainty;
  private long constant = Constants.NONE;

  // What other classes of this package have worked out for it.
  BytecodeSite @Nullable [] next;
  BytecodeSite @Nullable [] previous;
  @Nullable NearbySites ahead;
  @Nullable NearbySites behind;
  BytecodeSite @Nullable [] inputs;
  @Nullable OperandSources sources;
  int lastSearch;

  BytecodeSite(Scope scope, int position, int bci, int line) {
    this.scope = scope;
    this.id = scope.tree().nextId();
    this.position = position;
    this.bci = bci;
    this.line = line;
  }

  Scope scope() {
    return scope;
  }

  int position() {
    return position;
  }

  int bci() {
    return bci;
  }

  /** A small number that no other site of its tree has. */
  public int id() {
    return id;
  }

  /** The frames from the compiled method down to this bytecode. */
  public List<Frame> frames(FrameKind tier) {
    Frame[] frames = new Frame[scope.depth() + 1];
    for (BytecodeSite at = this; at != null; at = at.scope.caller()) {
      FrameKind kind = at.scope.depth() == 0 ? tier : FrameKind.INLINED;
      frames[at.scope.depth()] = new Frame(at.scope.method(), Math.max(0, at.bci), at.line, kind);
    }
    return Arrays.asList(frames);
  }

  /** Whether these frames, the compiled method's first, lead to this bytecode. */
  public boolean isAt(List<Frame> frames) {
    BytecodeSite at = scope.depth() + 1 == frames.size() ? this : null;
    for (int i = frames.size() - 1; at != null; i--, at = at.scope.caller()) {
      Frame frame = frames.get(i);
      if (Math.max(0, at.bci) != Math.max(0, frame.bci())
          || !at.scope.method().equals(frame.method())) {
        return false;
      }
    }
    return scope.depth() + 1 == frames.size();
  }

  /** Whether both are on one line of one scope. */
  public boolean sharesLineWith(BytecodeSite other) {
    return scope == other.scope && line == other.line;
  }

  /** Whether the bytecode that the JVM ran is at hand, or else has no lines to get wrong. */
  public boolean isUnderstood() {
    return scope.facts() != null || scope.isGenerated();
  }

  /** Whether no record names its scope. */
  public boolean isGuessed() {
    return scope.isGuessed();
  }

  /** The method that this calls, as the bytecode names it. */
  public Optional<Method> named() {
    MethodFacts code = facts();
    return code == null ? Optional.empty() : code.named(position);
  }

  public HeapSlot target() {
    MethodFacts code = facts();
    return code == null ? HeapSlot.NONE : code.target(position);
  }

  /** Null unless this is one of its bytecodes. */
  @Nullable MethodFacts facts() {
    return position == NO_POSITION ? null : scope.facts();
  }

  /** Returns whether that is new. */
  boolean markRecorded() {
    boolean first = !recorded;
    recorded = true;
    return first;
  }

  /** Notes that an instruction makes this call, so that no callee is guessed at. */
  public void markCalled() {
    called = true;
  }

  /**
   * Notes that a trap stands here for code that never ran, and when a branch leads to it, if that
   * is known.
   */
  public void markTrap(Condition condition, long compared) {
    trap = true;
    trapped = trapped == BytecodeFlow.NONE ? successorOn(condition, compared) : trapped;
  }

  boolean hasKnownCallee() {
    return called || callees.stream().anyMatch(callee -> !callee.isGuessed());
  }

  boolean isRecorded() {
    return recorded;
  }

  boolean isCalled() {
    return called;
  }

  boolean hasTrap() {
    return trap;
  }

  /** The position of the successor that the trap stands for, or {@link BytecodeFlow#NONE}. */
  int trapped() {
    return trapped;
  }

  /**
   * The position to which this goes when a comparison comes out so, or {@link BytecodeFlow#NONE}.
   */
  int successorOn(Condition condition, long compared) {
    MethodFacts code = facts();
    return code == null
        ? BytecodeFlow.NONE
        : BranchDirection.successor(code, position, scope.depth() == 0, condition, compared);
  }

  /** Whether this is a switch with a case for a number. */
  public boolean hasCase(long key) {
    return action() == Action.SWITCH && successorOn(Condition.EQUAL, key) >= 0;
  }

  Scope inline(Method callee, boolean hasRecord) {
    for (Scope known : callees) {
      if (known.method().equals(callee)) {
        return known;
      }
    }
    callees = new ArrayList<>(callees);
    callees.add(new Scope(scope.tree(), this, callee, hasRecord));
    return callees.get(callees.size() - 1);
  }

  /** The methods that were inlined here, or that must have been if no instruction calls them. */
  List<Scope> callees() {
    if (!calleesSought) {
      calleesSought = true;
      MethodFacts code = facts();
      if (!called && (code == null ? bci >= 0 : code.plainAction(position) == Action.CALL)) {
        Callees.of(this, !callees.isEmpty()).forEach(callee -> inline(callee, false));
      }
    }
    return callees;
  }

  /** Whether C2 inlines this only after it has parsed the method: it boxes, or is dynamic. */
  public boolean isInlinedLate() {
    MethodFacts code = facts();
    return code != null && !called && Callees.isInlinedLate(code.code().insn(position));
  }

  /** What it does in this compilation, once the JIT has inlined and has folded constants. */
  public Action action() {
    if (action == null) {
      MethodFacts code = facts();
      Action plain = code != null ? code.action(position) : bci < 0 ? Action.ENTER : Action.CALL;
      if (!called && hasKnownCallee()) {
        action = Action.INLINED;
      } else if (plain == Action.CALL && !called) {
        // The code that the JVM makes for a lambda or for reflection only passes values on.
        Action unknown =
            scope.isGenerated()
                ? Action.GET_RAW
                : Callees.isIntrinsic(this) ? Action.INTRINSIC : Action.UNKNOWN;
        action = callees().isEmpty() ? unknown : Action.INLINED;
      } else if (plain == Action.NEW && !recorded) {
        action = Action.NOTHING; // Else its slow path would have a record.
      } else if (code != null) {
        OperandTracer.Folding folding = OperandTracer.fold(this, code, plain);
        constant = folding.constant();
        action = folding.whole() ? Action.CONSTANT : plain;
      } else {
        action = plain;
      }
    }
    return action;
  }

  /** Its constant operand, or for a constant its value, as {@link Constants} has it. */
  public long constant() {
    action();
    return constant;
  }

  /** Whether a method takes or gives back its lock here. */
  public boolean locks() {
    MethodFacts code = scope.facts();
    return code != null && code.isSynchronized() && (bci < 0 || action() == Action.RETURN);
  }

  public Certainty certainty() {
    if (certainty == null) {
      MethodFacts code = facts();
      BytecodeSite call = scope.caller();
      certainty = code == null ? Certainty.PROVEN : scope.liveness(code).certaintyOf(position);
      if (call != null && scope.isGuessed()) {
        certainty = certainty.orWorse(call.certainty());
        certainty =
            certainty.orWorse(call.callees.size() > 1 ? Certainty.POSSIBLE : Certainty.PROVEN);
      }
    }
    return certainty;
  }

  /** The sites that can run soon after this one. */
  public NearbySites ahead() {
    if (ahead == null) {
      ahead = scope.tree().distances().from(this, true);
    }
    return ahead;
  }

  /** The sites that can run shortly before this one. */
  public NearbySites behind() {
    if (behind == null) {
      behind = scope.tree().distances().from(this, false);
    }
    return behind;
  }

  /** Whether another site's result is an operand of this one. */
  public boolean hasInput(BytecodeSite other) {
    return Arrays.asList(OperandTracer.inputs(this)).contains(other);
  }

  /** Whether both may work on one array, so that the JIT checks it and finds its address once. */
  public boolean sharesArrayWith(BytecodeSite other) {
    return action().isOfArray()
        && other.action().isOfArray()
        && Arrays.stream(OperandTracer.inputs(this))
            .allMatch(
                input -> input.action() != Action.GET_FIELD || other.sources().hasTwinOf(input));
  }

  /** The sites whose results go into this one. */
  public OperandSources sources() {
    if (sources == null) {
      sources = new OperandSources(this);
    }
    return sources;
  }

  @Override
  public String toString() {
    return scope.method().name() + ":" + line + "@" + Math.max(0, bci);
  }
}
