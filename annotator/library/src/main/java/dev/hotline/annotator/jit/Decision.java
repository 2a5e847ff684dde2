package dev.hotline.annotator.jit;

import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A call site as one compilation has it, by one inline path.
 *
 * @param path from the compiled method inwards; the last frame makes the call
 * @param calls hottest first and never empty. A site that tests its receiver's class has several.
 * @param weight that of the samples at the call and under it
 * @param callerWeight that of the samples with this copy of the caller on their stack
 * @param callerSelf the part of it in that copy's own code
 */
public record Decision(
    Compiled compilation,
    List<Frame> path,
    List<Call> calls,
    long weight,
    long callerWeight,
    long callerSelf) {
  /** An inlined call may have no sample, so it is the caller's time that tells what ran. */
  public static final Comparator<Decision> LONGEST_RUN_FIRST =
      Comparator.comparingLong(Decision::callerWeight)
          .thenComparingLong(decision -> decision.compilation().weight())
          .reversed();

  /**
   * A compilation.
   *
   * @param recording an index into the profile's recordings
   * @param id as {@code -XX:+PrintCompilation} has it, or 0 if its decisions were not recorded
   * @param weight that of the samples with its code on their stack
   */
  public record Compiled(int recording, int id, Method root, Tier tier, boolean osr, long weight) {}

  public Tier tier() {
    return compilation.tier();
  }

  /** The hottest of the calls. */
  public Call call() {
    return calls.get(0);
  }

  /** What it says about a callee, or else the virtual call that would lead to it. */
  public Optional<Call> callTo(Predicate<Method> callee) {
    List<Call> named = calls.stream().filter(call -> callee.test(call.callee())).toList();
    return Stream.of(
            named.stream().filter(call -> call.outcome().isInlined()),
            named.stream(),
            calls.stream().filter(call -> call.outcome() == Outcome.VIRTUAL))
        .flatMap(some -> some)
        .findFirst();
  }
}
