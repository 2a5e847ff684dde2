package dev.hotline.annotator.jit;

import dev.hotline.annotator.jit.MethodCalls.Invoke;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.CompiledCode;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.StackTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The calls in the compiled code that one recording's samples ran in. */
public final class DecisionJoin {
  private final int index;
  private final Recording recording;
  private final StackTree stacks;
  private final HiddenNames names = new HiddenNames();
  private final CompiledBodies bodies;
  private final CallIndex classes;
  private final Reasons reasons;
  private final Map<BytecodeCall, List<Decision>> decisions = new LinkedHashMap<>();

  /**
   * One place in one recording.
   *
   * @param weight that of the samples in compiled code at the call or under it, each counted once
   * @param called the part of it under calls that were not inlined
   */
  public record Found(BytecodeCall place, long weight, long called, List<Decision> decisions) {}

  private DecisionJoin(Profile profile, int index) {
    this.index = index;
    this.recording = profile.recordings().get(index);
    this.stacks = profile.stacks();
    this.classes = new CallIndex(recording);
    this.bodies = new CompiledBodies(recording, names, classes);
    this.reasons = new Reasons(recording.jit().logs());
  }

  /** Takes samples that are all of the one recording. */
  public static List<Found> of(Profile profile, int recording, List<Sample> samples) {
    return new DecisionJoin(profile, recording).find(samples);
  }

  private List<Found> find(List<Sample> samples) {
    matchCode(samples);
    Charger charger = new Charger(stacks, recording, names, bodies);
    charger.charge(samples);
    for (CompiledBody body : bodies.sampled()) {
      Decision.Compiled compiled =
          new Decision.Compiled(
              index,
              body.logged == null ? 0 : body.logged.id(),
              body.top.method,
              body.tier,
              CompiledBodies.isOsr(body),
              body.top.time.total());
      collect(body, compiled, body.top, List.of());
    }
    List<Found> found = new ArrayList<>();
    decisions.forEach(
        (place, made) -> {
          Charger.Times times = charger.timesAt(place);
          found.add(new Found(place, times.all().total(), times.called().total(), made));
        });
    return found;
  }

  /** The hottest code has the first pick of the compilations. */
  private void matchCode(List<Sample> samples) {
    Map<Long, Long> weights = new HashMap<>();
    Map<Long, Tier> tiers = new HashMap<>();
    for (Sample sample : samples) {
      int physical = stacks.physical(sample.stack());
      if (recording.code().containsKey(sample.code()) && physical != StackTree.EMPTY) {
        Tier tier = Tier.of(stacks.frame(physical).kind(), recording);
        if (tier.isCompiled()) {
          weights.merge(sample.code(), sample.weight(), Long::sum);
          // A sample in a stub has no address of its own in the code, which is only its likeliest.
          if (stacks.frame(sample.stack()).kind().isJava()) {
            tiers.put(sample.code(), tier);
          }
          tiers.putIfAbsent(sample.code(), tier);
        }
      }
    }
    recording.code().values().stream()
        .filter(code -> weights.containsKey(code.id()))
        .sorted(
            Comparator.comparingLong((CompiledCode code) -> -weights.getOrDefault(code.id(), 0L))
                .thenComparingLong(CompiledCode::id))
        .forEach(
            stored ->
                NmethodCalls.of(stored, recording, names)
                    .ifPresent(
                        code ->
                            bodies.add(
                                stored.id(),
                                code,
                                tiers.getOrDefault(stored.id(), Tier.COMPILED),
                                weights.getOrDefault(stored.id(), 0L))));
  }

  private void collect(
      CompiledBody body, Decision.Compiled compiled, MethodCopy scope, List<Frame> outer) {
    Calls calls = new Calls(body, classes, reasons);
    Optional<MethodCalls> bytecode = classes.of(scope, body);
    if (body.logged != null && bytecode.isPresent()) {
      addParsedCalls(scope, bytecode.get(), !(outer.isEmpty() && compiled.osr()));
    }
    scope.points.forEach(
        (bci, point) -> {
          Optional<Invoke> invoke = bytecode.map(it -> it.invokes().get(bci));
          if (bci < 0 || (bytecode.isPresent() && invoke.isEmpty())) {
            return;
          }
          List<Frame> path = new ArrayList<>(outer);
          int line = invoke.map(Invoke::line).orElse(point.line);
          path.add(new Frame(scope.method, bci, line, FrameKind.JAVA));
          List<Call> made = calls.at(point, invoke);
          if (!made.isEmpty()) {
            decisions
                .computeIfAbsent(BytecodeCall.of(path), place -> new ArrayList<>())
                .add(
                    new Decision(
                        compiled, path, made, point.time.total(), scope.time.total(), scope.self));
          }
          for (CallTarget target : point.targets) {
            if (target.isInlined() && made.stream().anyMatch(call -> inlines(call, target))) {
              collect(body, compiled, target.scope(), path);
            }
          }
        });
  }

  private static boolean inlines(Call call, CallTarget target) {
    return call.outcome() == Outcome.INLINED && call.callee().equals(target.callee);
  }

  /** An intrinsic may leave no trace, but the JIT parses a basic block whole or not at all. */
  private static void addParsedCalls(
      MethodCopy scope, MethodCalls bytecode, boolean enteredAtStart) {
    for (int bci : bytecode.invokes().keySet()) {
      int start = bytecode.startOfBlock(bci);
      if ((start == 0 && enteredAtStart)
          || (start > 0 && !scope.points.subMap(start, bytecode.endOfBlock(bci)).isEmpty())) {
        scope.at(bci);
      }
    }
  }
}
