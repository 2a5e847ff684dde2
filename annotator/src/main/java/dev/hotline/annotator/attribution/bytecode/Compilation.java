package dev.hotline.annotator.attribution.bytecode;

import dev.hotline.annotator.bytecode.ClassRepository;
import dev.hotline.annotator.bytecode.MethodCode;
import dev.hotline.format.DebugRecords;
import dev.hotline.format.Frame;
import dev.hotline.format.Method;
import dev.hotline.format.StackTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The bytecode that went into one piece of compiled code: a method, and all that was inlined. */
public final class Compilation {
  private final ClassRepository classes;
  private final ObservedCalls observed;
  private final DebugRecords records;
  private final Map<Method, List<Frame>> recordedFrames = new HashMap<>();
  private final Map<Method, Optional<MethodCode>> codes = new HashMap<>();
  private final Map<Method, Boolean> generated = new HashMap<>();
  private final Scope root;
  private final Bytecode[] byScopeId;
  private int bytecodes;

  public Compilation(
      Method method, DebugRecords records, ClassRepository classes, ObservedCalls observed) {
    this.classes = classes;
    this.observed = observed;
    this.records = records;
    this.root = new Scope(this, null, method);
    StackTree scopes = records.scopes();
    for (Frame frame : scopes.frames()) {
      recordedFrames.computeIfAbsent(frame.method(), m -> new ArrayList<>()).add(frame);
    }
    this.byScopeId = new Bytecode[scopes.size()];
    byScopeId[StackTree.EMPTY] = root.at(Frame.NO_BCI, Frame.NO_LINE);
    for (int id = 1; id < byScopeId.length; id++) {
      Frame frame = scopes.frame(id);
      int caller = scopes.caller(id);
      Scope scope = caller == StackTree.EMPTY ? root : byScopeId[caller].inline(frame.method());
      scope.markRecorded();
      byScopeId[id] = scope.at(frame.bci(), frame.line());
    }
  }

  /** The bytecode that a debug record's scope names. */
  public Bytecode at(int scopeId) {
    return byScopeId[scopeId];
  }

  /** The compiled method's own scope. */
  public Scope root() {
    return root;
  }

  int nextBytecodeId() {
    return bytecodes++;
  }

  ClassRepository classes() {
    return classes;
  }

  ObservedCalls observed() {
    return observed;
  }

  /**
   * The stored code of a method, unless the JVM ran something else, as after another agent's work.
   */
  Optional<MethodCode> codeOf(Method method) {
    return codes.computeIfAbsent(
        method, m -> classes.versionsOf(m).stream().filter(code -> agrees(m, code)).findFirst());
  }

  /** Whether a method has no class file, and was never seen with a line. */
  boolean isGenerated(Method method) {
    return generated.computeIfAbsent(
        method,
        m ->
            !classes.has(m.className())
                && recordedFrames.getOrDefault(m, List.of()).stream()
                    .allMatch(frame -> frame.line() == Frame.NO_LINE)
                && observed.from(m).stream().allMatch(call -> call.line() == Frame.NO_LINE));
  }

  private boolean agrees(Method method, MethodCode code) {
    List<Frame> frames = recordedFrames.getOrDefault(method, List.of());
    for (Frame frame : frames) {
      int position = frame.bci() == Frame.NO_BCI ? 0 : code.positionAt(frame.bci());
      if (position < 0 || (frame.bci() != Frame.NO_BCI && code.line(position) != frame.line())) {
        return false;
      }
    }
    return frames.isEmpty() || code.hasLength(records.bytecodeLength(method));
  }
}
