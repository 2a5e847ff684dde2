package dev.hotline.jfr;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.format.Compilation;
import dev.hotline.format.Deoptimization;
import dev.hotline.format.Frame;
import dev.hotline.format.FrameKind;
import dev.hotline.format.InlineDecision;
import dev.hotline.format.JitLog;
import dev.hotline.format.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import one.jfr.ClassRef;
import one.jfr.JfrClass;
import one.jfr.JfrReader;
import one.jfr.MethodRef;

/** Reads what a chunk says about the JIT's work. */
public final class JfrJit {
  public static final String COMPILATION = "jdk.Compilation";
  public static final String INLINING = "jdk.CompilerInlining";
  public static final String DEOPTIMIZATION = "jdk.Deoptimization";

  private static final String DOUBLE_FLAG = "jdk.DoubleFlag";

  /** The events that have the limits, whose types have changed between releases. */
  public static final List<String> FLAGS = List.of("jdk.IntFlag", "jdk.LongFlag", DOUBLE_FLAG);

  private static final Method UNKNOWN = new Method("", "unknown", "");

  private final JfrReader reader;
  private final Events events;
  private final Map<Long, Method> callers = new HashMap<>();
  private final Map<Method, Method> callees = new HashMap<>();
  private final Map<String, String> reasons = new HashMap<>();
  private final Map<String, Double> limits = new HashMap<>();
  private final List<Compilation> compilations = new ArrayList<>();
  private final List<InlineDecision> decisions = new ArrayList<>();
  private long[] decisionTicks = new long[1024];

  // A trap that leaves its code in place can spring millions of times.
  private final Map<List<Object>, Deoptimization> deoptimizations = new LinkedHashMap<>();

  JfrJit(JfrReader reader, Events events) {
    this.reader = reader;
    this.events = events;
  }

  JitLog read() {
    FLAGS.forEach(type -> events.forEachBody(type, () -> readFlag(type.equals(DOUBLE_FLAG))));
    events.forEach(COMPILATION, this::readCompilation);
    events.forEach(INLINING, this::readDecision);
    events.forEachBody(DEOPTIMIZATION, this::readDeoptimization);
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
    for (int i = 0; i < ordered.length; i++) {
      int at = Arrays.binarySearch(sorted, decisionTicks[i]);
      while (at > 0 && sorted[at - 1] == sorted[at]) {
        at--;
      }
      while (ordered[at] != null) {
        at++;
      }
      ordered[at] = decisions.get(i);
    }
    return Arrays.asList(ordered);
  }

  private void readFlag(boolean isDouble) {
    String name = string();
    if (name.contains("Inlin") || name.startsWith("TypeProfile")) {
      limits.put(name, isDouble ? reader.getDouble() : (double) reader.getVarlong());
    }
  }

  private void readCompilation() {
    long endTicks = reader.getVarlong() + reader.getVarlong();
    reader.getVarlong(); // The thread.
    JfrClass type = reader.typesByName.get(COMPILATION);
    Method method;
    int id;
    String compiler = "";
    if (type != null && type.field("compiler") != null) {
      id = whole();
      compiler = constant("jdk.types.CompilerType");
      method = method();
    } else {
      method = method();
      id = whole();
    }
    int level = whole();
    boolean succeeded = reader.getBoolean();
    boolean osr = reader.getBoolean();
    long sinceStart = (long) ((endTicks - reader.chunkStartTicks) * reader.nanosPerTick);
    long endMillis = (reader.chunkStartNanos + sinceStart) / 1_000_000;
    if (succeeded) {
      compilations.add(new Compilation(id, method, compiler, level, osr, endMillis));
    }
  }

  private void readDecision() {
    long ticks = reader.getVarlong();
    reader.getVarlong(); // The thread.
    int id = whole();
    Method caller = method();
    Method callee = new Method(string().replace('/', '.'), string(), string());
    boolean inlined = reader.getBoolean();
    String reason = reasons.computeIfAbsent(string(), text -> text);
    Method shared = callees.computeIfAbsent(callee, it -> it);
    if (decisions.size() == decisionTicks.length) {
      decisionTicks = Arrays.copyOf(decisionTicks, 2 * decisionTicks.length);
    }
    decisionTicks[decisions.size()] = ticks;
    decisions.add(new InlineDecision(id, caller, bci(), shared, inlined, reason));
  }

  private void readDeoptimization() {
    int id = whole();
    reader.getVarlong(); // The compiler.
    Method method = method();
    int line = whole();
    Frame place = new Frame(method, bci(), line, FrameKind.JAVA);
    reader.getVarlong(); // The instruction.
    String reason = constant("jdk.types.DeoptimizationReason");
    String action = constant("jdk.types.DeoptimizationAction");
    deoptimizations.merge(
        List.of(id, place, reason, action),
        new Deoptimization(id, place, reason, action, 1),
        (sum, one) -> new Deoptimization(id, place, reason, action, sum.count() + 1));
  }

  private Method method() {
    return callers.computeIfAbsent(
        reader.getVarlong(),
        id -> {
          MethodRef method = reader.methods.get(id);
          ClassRef type = method == null ? null : reader.classes.get(method.cls);
          return method == null || type == null
              ? UNKNOWN
              : new Method(
                  symbol(type.name).replace('/', '.'), symbol(method.name), symbol(method.sig));
        });
  }

  private String symbol(long id) {
    byte[] bytes = reader.symbols.get(id);
    return bytes == null ? "" : new String(bytes, UTF_8);
  }

  private String constant(String type) {
    return reader.enums.getOrDefault(type, Map.of()).getOrDefault(whole(), "");
  }

  private int whole() {
    return Math.max(0, (int) reader.getVarlong());
  }

  private int bci() {
    return Math.max(Frame.NO_BCI, (int) reader.getVarlong());
  }

  private String string() {
    return Objects.requireNonNullElse(reader.getString(), "");
  }
}
