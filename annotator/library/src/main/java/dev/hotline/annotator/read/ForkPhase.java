package dev.hotline.annotator.read;

import dev.hotline.format.Sum;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a sample's stack says about JMH's clock. JMH times only a stub that it generates, such as
 * {@code sort_avgt_jmhStub}, and stops the clock for whatever of the user's that calls but {@code
 * sort}.
 */
enum ForkPhase {
  TIMED,
  /** In a fixture of one invocation, between two timed calls. */
  PAUSED,
  /**
   * On a thread of the benchmark, in a fixture of a trial or an iteration, or waiting for others.
   */
  UNTIMED,
  /** On JMH's main thread, which only keeps the time. */
  CONDUCTING,
  /** On another thread, or with no callers. Only its time can tell. */
  UNKNOWN;

  private static final Pattern STUB = Pattern.compile("(?s)(.+)_[a-z]+_jmhStub");
  // A stub's own business: the clock, the blackholes and the buffer of the mode "sample".
  private static final List<String> TIMED_CALLEES =
      List.of("java.lang.System", "org.openjdk.jmh.infra.", "org.openjdk.jmh.util.");

  /** Gives the phase of any sum that is of these stacks. */
  static Function<Sum, ForkPhase> in(StackTree stacks) {
    ForkPhase[] phases = new ForkPhase[stacks.size()];
    Arrays.fill(phases, UNKNOWN);
    for (int stack = 1; stack < phases.length; stack++) {
      int caller = stacks.caller(stack);
      Method method = stacks.frame(stack).method();
      if (isStub(method)) {
        phases[stack] = TIMED;
      } else if (caller != StackTree.EMPTY && isStub(stacks.frame(caller).method())) {
        phases[stack] = isTimed(method, stacks.frame(caller).method()) ? TIMED : PAUSED;
      } else if (method.className().equals("org.openjdk.jmh.runner.ForkedMain")) {
        phases[stack] = CONDUCTING;
      } else if (method.className().startsWith("org.openjdk.jmh.runner.BenchmarkHandler$")) {
        phases[stack] = phases[caller] == UNKNOWN ? UNTIMED : phases[caller];
      } else {
        phases[stack] = phases[caller];
      }
    }
    return sum -> phases[sum.stack()];
  }

  private static boolean isStub(Method method) {
    return method.name().endsWith("_jmhStub");
  }

  private static boolean isTimed(Method callee, Method stub) {
    Matcher name = STUB.matcher(stub.name());
    return callee.className().isEmpty()
        || (name.matches() && callee.name().equals(name.group(1)))
        || TIMED_CALLEES.stream().anyMatch(callee.className()::startsWith);
  }
}
