package dev.hotline.annotator.jit;

import dev.hotline.stack.Method;
import java.util.List;
import java.util.Map;

/**
 * What became of one callee of a call site.
 *
 * @param callee for a virtual call, the method that the bytecode names. A hidden class has its name
 *     without the address, so that it is the same in every run.
 * @param weight that of the samples in the callee, and in all that it calls
 * @param self the part of it in the code that was called, and in the dispatch; 0 if it was inlined
 * @param sampledIn the methods that a virtual call was sampled in, each with its self
 */
public record Call(
    Method callee,
    Outcome outcome,
    Reason reason,
    long weight,
    long self,
    Map<Method, Long> sampledIn,
    CallTimes times) {
  /** The methods of {@link #sampledIn}, hottest first. */
  public List<Method> receivers() {
    return sampledIn.entrySet().stream()
        .sorted(
            Map.Entry.<Method, Long>comparingByValue()
                .reversed()
                .thenComparing(it -> it.getKey().toString()))
        .map(Map.Entry::getKey)
        .toList();
  }
}
