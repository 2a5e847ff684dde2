package dev.hotline.annotator.jit;

import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.Sum;
import dev.hotline.stack.Frame;
import dev.hotline.stack.StackTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Charges each compiled frame of a recording's stacks to the scopes and calls of a compilation. */
final class Charger {
  private static final Charge NOTHING = new Charge(List.of(), self -> {});

  private final StackTree stacks;
  private final Recording recording;
  private final HiddenNames names;
  private final CompiledBodies bodies;
  private final Map<Ran, Charge> charges = new HashMap<>();
  private final Map<BytecodeCall, Times> times = new HashMap<>();
  private final NavigableMap<Integer, Node> nodes = new TreeMap<>();

  /** The time at a place over all compilations, and the part of it in calls that were left. */
  record Times(InclusiveWeight all, InclusiveWeight called) {}

  private record Ran(PhysicalFrame physical, long code) {}

  private record Charge(List<InclusiveWeight> totals, Consumer<SampleRun> self) {}

  /** A physical frame in the tree of the samples' stacks. */
  private static final class Node {
    private final List<Sample> samples = new ArrayList<>();
    private final Deque<Integer> callees = new ArrayDeque<>(1);
    private List<InclusiveWeight> totals = List.of();
    private long self;
    private long total;
    // How many samples of the self and of the total have their times.
    private int timedSelf;
    private int timedTotal;
  }

  Charger(StackTree stacks, Recording recording, HiddenNames names, CompiledBodies bodies) {
    this.stacks = stacks;
    this.recording = recording;
    this.names = names;
    this.bodies = bodies;
  }

  Times timesAt(BytecodeCall place) {
    return times.computeIfAbsent(
        place, it -> new Times(new InclusiveWeight(), new InclusiveWeight()));
  }

  /** It is a loop, so a deep stack is safe. */
  void charge(List<Sample> samples) {
    plant(samples);
    List<Sample> walk = new ArrayList<>();
    SampleRun none = new SampleRun(walk, 0, 0, 0);
    Deque<Node> open = new ArrayDeque<>(List.of(node(StackTree.EMPTY)));
    while (!open.isEmpty()) {
      Integer callee = open.element().callees.poll();
      if (callee == null) {
        open.pop().totals.forEach(InclusiveWeight::exit);
        continue;
      }
      Node node = node(callee);
      PhysicalFrame caller =
          PhysicalFrame.of(stacks, stacks.caller(callee), stacks.frame(callee), names);
      SampleRun self = new SampleRun(walk, walk.size(), node.timedSelf, node.self);
      SampleRun total = new SampleRun(walk, walk.size(), node.timedTotal, node.total);
      node.totals = enter(caller, Sum.NONE, caller.callsJava() ? self : none, total);
      open.push(node);
      for (Sample sample : node.samples) {
        PhysicalFrame running = PhysicalFrame.of(stacks, sample.stack(), null, names);
        SampleRun one = new SampleRun(walk, walk.size(), timedIn(sample), sample.weight());
        enter(running, sample.code(), one, one).forEach(InclusiveWeight::exit);
        if (timedIn(sample) > 0) {
          walk.add(sample);
        }
      }
    }
  }

  private static int timedIn(Sample sample) {
    return Math.min(1, sample.when().size());
  }

  private void plant(List<Sample> samples) {
    for (Sample sample : samples) {
      Node node = node(stacks.physical(sample.stack()));
      node.samples.add(sample);
      node.self += sample.weight();
      node.total += sample.weight();
      node.timedSelf += timedIn(sample);
      node.timedTotal += timedIn(sample);
    }
    // A caller's id is less than its callee's, so each node is whole when it is passed on.
    Integer stack = nodes.floorKey(Integer.MAX_VALUE);
    for (; stack != null && stack != StackTree.EMPTY; stack = nodes.lowerKey(stack)) {
      Node caller = node(stacks.physical(stacks.caller(stack)));
      caller.total += node(stack).total;
      caller.timedTotal += node(stack).timedTotal;
      caller.callees.add(stack);
    }
  }

  private Node node(int stack) {
    return nodes.computeIfAbsent(stack, id -> new Node());
  }

  /** Returns the totals that it has entered, which run for all that lies under the frame. */
  private List<InclusiveWeight> enter(
      PhysicalFrame physical, long code, SampleRun self, SampleRun all) {
    Charge charge = charges.computeIfAbsent(new Ran(physical, code), this::follow);
    charge.self().accept(self);
    charge.totals().forEach(total -> total.enter(all));
    return charge.totals();
  }

  private Charge follow(Ran ran) {
    List<Frame> frames = ran.physical().frames();
    Tier tier = frames.isEmpty() ? Tier.UNKNOWN : Tier.of(frames.get(0).kind(), recording);
    if (!tier.isCompiled() || frames.size() > NmethodCalls.MAX_DEPTH) {
      return NOTHING;
    }
    CompiledBody body = bodies.of(ran.physical(), tier, ran.code());
    List<InclusiveWeight> totals = new ArrayList<>();
    MethodCopy scope = body.top;
    for (int depth = 1; ; depth++) {
      Frame frame = frames.get(depth - 1);
      CallPoint point = scope.at(frame.bci());
      point.line = frame.line();
      Times place = timesAt(BytecodeCall.of(frames.subList(0, depth)));
      totals.addAll(List.of(scope.time, point.time, place.all()));
      if (depth == frames.size()) {
        return end(ran.physical(), body, scope, place, totals);
      }
      CallTarget target = body.target(scope, frame.bci(), frames.get(depth).method(), true);
      if (target == null && body.logged != null) {
        // Attribution has inferred this frame, and the log knows better. It may be an intrinsic.
        return inOwnCode(scope, totals);
      }
      target = target == null ? point.add(frames.get(depth).method(), true, "") : target;
      totals.add(target.time);
      scope = target.scope();
    }
  }

  private static Charge end(
      PhysicalFrame physical,
      CompiledBody body,
      MethodCopy scope,
      Times place,
      List<InclusiveWeight> totals) {
    Frame called = physical.called();
    if (called == null || !(physical.callsJava() || physical.isDispatching())) {
      return inOwnCode(scope, totals);
    }
    int bci = physical.frames().get(physical.frames().size() - 1).bci();
    CallPoint point = scope.at(bci);
    CallTarget target = body.target(scope, bci, called.method(), false);
    totals.add(place.called());
    if (target != null && !target.isUnbound()) {
      totals.add(target.time);
      return new Charge(totals, self -> target.self += self.weight);
    }
    totals.add(point.dispatched);
    return new Charge(
        totals,
        self -> {
          point.dispatchSelf += self.weight;
          if (physical.callsJava()) {
            point.receivers.computeIfAbsent(called.method(), it -> new InclusiveWeight()).add(self);
          }
        });
  }

  private static Charge inOwnCode(MethodCopy scope, List<InclusiveWeight> totals) {
    return new Charge(totals, self -> scope.self += self.weight);
  }
}
