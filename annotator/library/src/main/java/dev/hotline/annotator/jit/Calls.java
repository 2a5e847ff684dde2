package dev.hotline.annotator.jit;

import static java.util.stream.Collectors.toMap;

import dev.hotline.annotator.jit.MethodCalls.Invoke;
import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/**
 * Concludes what became of the calls at the points of one compilation. C2 logs neither intrinsics
 * nor virtual calls, so those follow from the bytecode, the machine code and the samples.
 */
final class Calls {
  // The JDK marks these too, for optimizations that go on to inline their bytecode.
  private static final Pattern NOT_REPLACED =
      Pattern.compile(
          ".*\\.<init>|java\\.lang\\.(StringBuilder|StringBuffer|reflect\\.Method)\\..*"
              + "|java\\.util\\.stream\\..*|java\\.lang\\.\\w+\\.(valueOf|[a-z]+Value)");

  private final CompiledBody body;
  private final CallIndex classes;
  private final Reasons reasons;

  Calls(CompiledBody body, CallIndex classes, Reasons reasons) {
    this.body = body;
    this.classes = classes;
    this.reasons = reasons;
  }

  /** Hottest first, and none if nothing shows that the point has a call. */
  List<Call> at(CallPoint point, Optional<Invoke> invoke) {
    if (invoke.isPresent() && isIntrinsic(point, invoke.get())) {
      Reason reason = body.logged == null ? Reason.UNRECORDED : reasonOf("intrinsic");
      return List.of(boundCall(invoke.get().named(), Outcome.INTRINSIC, reason, point.time, 0));
    }
    List<Call> calls = new ArrayList<>();
    for (CallTarget target : point.targets) {
      if (target.isInlined() && !isGivenUp(point, target)) {
        boolean intrinsic = target.reason.equals("intrinsic");
        Outcome outcome = intrinsic ? Outcome.INTRINSIC : Outcome.INLINED;
        InclusiveWeight time = intrinsic ? point.time : target.time;
        calls.add(boundCall(target.callee, outcome, reasonOf(target), time, 0));
      } else if (!target.isInlined()
          && !target.isUnbound()
          && (target.time.total() > 0 || !isRemoved(point))) {
        calls.add(
            boundCall(target.callee, Outcome.DIRECT, reasonOf(target), target.time, target.self));
      }
    }
    dispatch(point, invoke, calls).ifPresent(calls::add);
    calls.sort(Comparator.comparingLong(Call::weight).reversed());
    return calls;
  }

  private static Call boundCall(
      Method callee, Outcome outcome, Reason reason, InclusiveWeight time, long self) {
    return new Call(
        callee, outcome, reason, time.total(), self, Map.of(), CallTimes.of(time, Map.of()));
  }

  /** Whether this is a call that only an intrinsic explains, if the JIT got as far as the point. */
  private boolean isIntrinsic(CallPoint point, Invoke invoke) {
    Method named = invoke.named();
    // C2 logs every other call that has one target, so this needs no class file to go by.
    boolean unexplained =
        body.logged != null && invoke.isBound() && named.className().startsWith("java.");
    boolean candidate = classes.has(named) ? classes.isIntrinsicCandidate(named) : unexplained;
    if (point.isLogged() || !candidate) {
      return false;
    } else if (body.logged != null) {
      // Some intrinsics keep a call for their rare cases, and a virtual one for its overriders.
      return body.tier == Tier.C2 && 2 * point.dispatched.total() <= point.time.total();
    }
    return body.tier == Tier.C2
        && hasCalls()
        && point.instruction == null
        && point.targets.stream().noneMatch(it -> it.isInlined() && it.scope().recorded)
        && !NOT_REPLACED.matcher(named.qualifiedName()).matches();
  }

  /** C2 logs a callee as inlined when it puts it off, and not that it then runs out of room. */
  private static boolean isGivenUp(CallPoint point, CallTarget inlined) {
    return point.instruction == Outcome.DIRECT
        && point.targets.size() == 1
        && !inlined.scope().recorded
        && !inlined.reason.equals("intrinsic");
  }

  /** A call that was logged may turn out to be dead code. */
  private boolean isRemoved(CallPoint point) {
    return hasCalls() && point.instruction == null;
  }

  private boolean hasCalls() {
    NmethodCalls code = body.code();
    return code != null && code.decoded();
  }

  /** The call that is left at a point beside those for which the JIT named a callee. */
  private Optional<Call> dispatch(CallPoint point, Optional<Invoke> invoke, List<Call> others) {
    Optional<CallTarget> unbound = point.targets.stream().filter(CallTarget::isUnbound).findFirst();
    boolean shown =
        point.instruction == Outcome.VIRTUAL
            || (point.instruction != null && others.stream().allMatch(Calls::isInlinedBody));
    boolean sampled = point.dispatched.total() > 0 || unbound.isPresent();
    if (!shown && (!sampled || isRemoved(point) || point.instruction != null)) {
      return Optional.empty();
    }
    Optional<Method> named = invoke.filter(it -> !it.isDynamic()).map(Invoke::named);
    List<Method> receivers =
        point.receivers.entrySet().stream()
            .filter(it -> named.isEmpty() || named.get().name().equals(it.getKey().name()))
            .sorted(
                Map.Entry.<Method, InclusiveWeight>comparingByValue(
                        Comparator.comparingLong(InclusiveWeight::total))
                    .reversed()
                    .thenComparing(it -> it.getKey().toString()))
            .map(Map.Entry::getKey)
            .toList();
    Outcome outcome = outcomeOf(point, invoke, unbound);
    boolean bound = outcome != Outcome.VIRTUAL && receivers.size() == 1;
    Reason reason = unbound.map(this::reasonOf).orElseGet(() -> unlogged(outcome, others));
    return (bound ? Optional.<Method>empty() : unbound.map(it -> it.callee).or(() -> named))
        .or(() -> receivers.stream().findFirst())
        .or(() -> invoke.map(Invoke::named))
        .map(
            callee ->
                new Call(
                    callee,
                    outcome,
                    reason,
                    point.dispatched.total(),
                    point.dispatchSelf,
                    bound
                        ? Map.of()
                        : point.receivers.entrySet().stream()
                            .filter(it -> receivers.contains(it.getKey()))
                            .collect(toMap(Map.Entry::getKey, it -> it.getValue().total())),
                    CallTimes.of(point.dispatched, point.receivers)));
  }

  private static boolean isInlinedBody(Call call) {
    return call.outcome() == Outcome.INLINED;
  }

  private Outcome outcomeOf(
      CallPoint point, Optional<Invoke> invoke, Optional<CallTarget> unbound) {
    if (point.instruction != null) {
      return point.instruction;
    } else if (invoke.isPresent() && (!invoke.get().isVirtual() || invoke.get().isDynamic())) {
      return Outcome.DIRECT;
    } else if (unbound.isPresent()) {
      return unbound.get().reason.equals("no static binding") ? Outcome.VIRTUAL : Outcome.CALL;
    }
    return isLoggedByC2() ? Outcome.VIRTUAL : Outcome.CALL;
  }

  private boolean isLoggedByC2() {
    return body.logged != null && body.tier == Tier.C2;
  }

  private Reason unlogged(Outcome outcome, List<Call> others) {
    if (!isLoggedByC2() || outcome != Outcome.VIRTUAL) {
      return Reason.UNRECORDED;
    }
    return others.isEmpty()
        ? reasonOf("virtual call")
        : new Reason("virtual call", "for receivers of any other class", Optional.empty());
  }

  private Reason reasonOf(CallTarget target) {
    return reasons.of(target.reason, body.tier, classes.lengthOf(target.callee, body));
  }

  private Reason reasonOf(String text) {
    return reasons.of(text, body.tier, OptionalInt.empty());
  }
}
