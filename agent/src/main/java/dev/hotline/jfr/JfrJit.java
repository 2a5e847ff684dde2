package dev.hotline.jfr;

import dev.hotline.format.Compilation;
import dev.hotline.format.Deoptimization;
import dev.hotline.format.InlineDecision;
import dev.hotline.format.JitLog;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads what a chunk says about the JIT's work. */
public final class JfrJit {
  public static final String COMPILATION = "jdk.Compilation";
  public static final String INLINING = "jdk.CompilerInlining";
  public static final String DEOPTIMIZATION = "jdk.Deoptimization";

  private static final String DOUBLE_FLAG = "jdk.DoubleFlag";

  /** The events that have the limits, whose types have changed between releases. */
  public static final List<String> FLAGS = List.of("jdk.IntFlag", "jdk.LongFlag", DOUBLE_FLAG);

  private final JfrChunk chunk;
  private final ConstantPools pools;
  private final Map<Method, Method> callees = new HashMap<>();
  private final Map<String, String> reasons = new HashMap<>();
  private final Map<String, Double> limits = new HashMap<>();
  private final List<Compilation> compilations = new ArrayList<>();
  private final List<InlineDecision> decisions = new ArrayList<>();
  private long[] decisionTicks = new long[1024];

  // A trap that leaves its code in place can spring millions of times.
  private final Map<List<Object>, Deoptimization> deoptimizations = new LinkedHashMap<>();

  JfrJit(JfrChunk chunk) {
    this.chunk = chunk;
    this.pools = chunk.pools();
  }

  JitLog read() {
    Events events = chunk.events();
    for (String type : FLAGS) {
      for (Events.Walk in = events.bodiesOf(type); in.next(); ) {
        readFlag(in, type.equals(DOUBLE_FLAG));
      }
    }
    for (Events.Walk in = events.of(COMPILATION); in.next(); ) {
      readCompilation(in);
    }
    for (Events.Walk in = events.of(INLINING); in.next(); ) {
      readDecision(in);
    }
    for (Events.Walk in = events.bodiesOf(DEOPTIMIZATION); in.next(); ) {
      readDeoptimization(in);
    }
    return new JitLog(limits, compilations, inOrder(), new ArrayList<>(deoptimizations.values()));
  }

  /**
   * A thread's buffers do not reach the file in their order. Sorting objects would show in the
   * JIT's profile of the JDK's sort, which the program may use too.
   */
  private List<InlineDecision> inOrder() {
    long[] sorted = Arrays.copyOf(decisionTicks, decisions.size());
    Arrays.sort(sorted);
    InlineDecision[] ordered = new InlineDecision[sorted.length];
    // Each search for one time ends at one place, which keeps the next free slot of that time.
    int[] free = new int[sorted.length];
    for (int at = 0; at < sorted.length; at++) {
      free[at] = at > 0 && sorted[at - 1] == sorted[at] ? free[at - 1] : at;
    }
    for (int i = 0; i < ordered.length; i++) {
      ordered[free[Arrays.binarySearch(sorted, decisionTicks[i])]++] = decisions.get(i);
    }
    return Arrays.asList(ordered);
  }

  private void readFlag(Cursor in, boolean isDouble) {
    String name = in.string();
    if (name.contains("Inlin") || name.startsWith("TypeProfile")) {
      limits.put(name, isDouble ? in.decimal() : (double) in.number());
    }
  }

  private void readCompilation(Cursor in) {
    long endTicks = in.number() + in.number();
    in.number(); // The thread.
    Method method;
    int id;
    String compiler = "";
    if (chunk.metadata().hasField(COMPILATION, "compiler")) {
      id = whole(in);
      compiler = pools.constant("jdk.types.CompilerType", in.number());
      method = pools.method(in.number());
    } else {
      method = pools.method(in.number());
      id = whole(in);
    }
    int level = whole(in);
    boolean succeeded = in.flag();
    boolean osr = in.flag();
    long endMillis = (chunk.startNanos() + chunk.nanosUntil(endTicks)) / 1_000_000;
    if (succeeded) {
      compilations.add(new Compilation(id, method, compiler, level, osr, endMillis));
    }
  }

  private void readDecision(Cursor in) {
    long ticks = in.number();
    in.number(); // The thread.
    int id = whole(in);
    Method caller = pools.method(in.number());
    Method callee = new Method(in.string().replace('/', '.'), in.string(), in.string());
    boolean inlined = in.flag();
    String reason = reasons.computeIfAbsent(in.string(), text -> text);
    Method shared = callees.computeIfAbsent(callee, it -> it);
    if (decisions.size() == decisionTicks.length) {
      decisionTicks = Arrays.copyOf(decisionTicks, 2 * decisionTicks.length);
    }
    decisionTicks[decisions.size()] = ticks;
    decisions.add(new InlineDecision(id, caller, bci(in), shared, inlined, reason));
  }

  private void readDeoptimization(Cursor in) {
    int id = whole(in);
    in.number(); // The compiler.
    Method method = pools.method(in.number());
    int line = whole(in);
    Frame place = new Frame(method, bci(in), line, FrameKind.JAVA);
    in.number(); // The instruction.
    String reason = pools.constant("jdk.types.DeoptimizationReason", in.number());
    String action = pools.constant("jdk.types.DeoptimizationAction", in.number());
    deoptimizations.merge(
        List.of(id, place, reason, action),
        new Deoptimization(id, place, reason, action, 1),
        (sum, one) -> new Deoptimization(id, place, reason, action, sum.count() + 1));
  }

  private static int whole(Cursor in) {
    return Math.max(0, in.whole());
  }

  private static int bci(Cursor in) {
    return Math.max(Frame.NO_BCI, in.whole());
  }
}
