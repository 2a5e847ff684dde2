package dev.hotline.annotator.attribution.tree;

import dev.hotline.annotator.bytecode.MethodCode;
import dev.hotline.format.DebugRecords;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The bytecode that went into one piece of compiled code: a method, and all that was inlined. It
 * grows as it is explored. What the instructions show is to be marked on its sites before that.
 */
public final class InlineTree {
  private static final int MAX_USES = 64;

  private final MethodIndex methodIndex;
  private final DebugRecords records;
  private final Map<Method, List<Frame>> recordedFrames = new HashMap<>();
  private final Map<Method, Optional<MethodFacts>> agreed = new HashMap<>();
  private final List<Scope> recordedScopes = new ArrayList<>();
  private final Scope root;
  private final @Nullable BytecodeSite[] byScopeId;
  private final Distances distances = new Distances();
  private @Nullable List<String> classes;
  private int sites;

  public InlineTree(Method method, DebugRecords records, MethodIndex methodIndex) {
    this.methodIndex = methodIndex;
    this.records = records;
    for (Frame frame : records.scopes().frames()) {
      recordedFrames.computeIfAbsent(frame.method(), m -> new ArrayList<>()).add(frame);
    }
    this.byScopeId = new BytecodeSite[records.scopes().size()];
    this.root = new Scope(this, null, method, true);
    for (int record = 0; record < records.size(); record++) {
      at(records.scope(record));
    }
  }

  /** The site that a debug record's scope names. */
  public BytecodeSite at(int scopeId) {
    BytecodeSite site = scopeId == StackTree.EMPTY ? root.entry() : byScopeId[scopeId];
    if (site == null) {
      Frame frame = records.scopes().frame(scopeId);
      int caller = records.scopes().caller(scopeId);
      Scope scope = caller == StackTree.EMPTY ? root : at(caller).inline(frame.method(), true);
      if (scope.recorded().isEmpty()) {
        recordedScopes.add(scope);
      }
      site = scope.record(frame.bci(), frame.line());
      byScopeId[scopeId] = site;
    }
    return site;
  }

  /** The compiled method's entry. */
  public BytecodeSite entry() {
    return root.entry();
  }

  /** The compiled method's returns that may have run. */
  public List<BytecodeSite> exits() {
    return root.exits();
  }

  /**
   * The sites of the recorded scopes that use a rare constant, however far apart they lie, unless
   * they are many.
   */
  public List<BytecodeSite> using(long constant) {
    List<BytecodeSite> found = new ArrayList<>();
    for (Scope scope : recordedScopes) {
      MethodFacts code = scope.facts();
      for (int position : code == null ? List.<Integer>of() : code.after(constant)) {
        if (found.size() == MAX_USES) {
          return List.of();
        }
        found.add(scope.at(position));
      }
    }
    return found;
  }

  /** Those whose methods the records name. */
  List<String> recordedClasses() {
    if (classes == null) {
      classes =
          recordedFrames.keySet().stream().map(Method::className).distinct().sorted().toList();
    }
    return classes;
  }

  int nextId() {
    return sites++;
  }

  Distances distances() {
    return distances;
  }

  MethodIndex methodIndex() {
    return methodIndex;
  }

  /** The stored code of a method, unless the JVM ran something else, as after another agent. */
  Optional<MethodFacts> factsOf(Method method) {
    Optional<MethodFacts> found = agreed.get(method);
    if (found == null) {
      found = methodIndex.of(method).stream().filter(it -> agrees(method, it.code())).findFirst();
      agreed.put(method, found);
    }
    return found;
  }

  /** Whether a method has no class file, and was never seen with a line. */
  boolean isGenerated(Method method) {
    return !methodIndex.classes().has(method.className())
        && recordedFrames.getOrDefault(method, List.of()).stream()
            .allMatch(frame -> frame.line() == Frame.NO_LINE)
        && methodIndex.observed().from(method).stream()
            .allMatch(call -> call.line() == Frame.NO_LINE);
  }

  private boolean agrees(Method method, MethodCode code) {
    List<Frame> frames = recordedFrames.getOrDefault(method, List.of());
    for (Frame frame : frames) {
      int position = frame.bci() < 0 ? 0 : code.positionAt(frame.bci());
      if (position < 0 || (frame.bci() >= 0 && code.line(position) != frame.line())) {
        return false;
      }
    }
    return frames.isEmpty() || code.hasLength(records.bytecodeLength(method));
  }
}
