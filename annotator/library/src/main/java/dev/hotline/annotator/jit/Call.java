package dev.hotline.annotator.jit;

import dev.hotline.stack.Method;
import java.util.List;

/**
 * What became of one callee of a call site.
 *
 * @param callee for a virtual call, the method that the bytecode names. A hidden class has its name
 *     without the address, so that it is the same in every run.
 * @param weight that of the samples in the callee, and in all that it calls
 * @param self the part of it in the code that was called, and in the dispatch; 0 if it was inlined
 * @param receivers the methods that a virtual call was sampled in, hottest first
 */
public record Call(
    Method callee,
    Outcome outcome,
    Reason reason,
    long weight,
    long self,
    List<Method> receivers) {}
