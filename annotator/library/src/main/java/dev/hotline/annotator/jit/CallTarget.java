package dev.hotline.annotator.jit;

import dev.hotline.stack.Method;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A callee that was inlined at a point, or that the JIT said it would not inline there. */
final class CallTarget {
  // C1 gives these for the method that the bytecode names, before it knows what will be called.
  private static final Set<String> UNBOUND = Set.of("no static binding", "not inlineable");

  final Method callee;
  final InclusiveWeight time = new InclusiveWeight();
  private final @Nullable MethodCopy scope;
  String reason = "";
  long self;

  CallTarget(Method callee, boolean inlined) {
    this.callee = callee;
    this.scope = inlined ? new MethodCopy(callee) : null;
  }

  boolean isInlined() {
    return scope != null;
  }

  MethodCopy scope() {
    return Objects.requireNonNull(scope);
  }

  /** Whether the call may lead to other methods than this one. */
  boolean isUnbound() {
    return UNBOUND.contains(reason);
  }
}
