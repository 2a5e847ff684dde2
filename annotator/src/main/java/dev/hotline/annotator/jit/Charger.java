package dev.hotline.annotator.jit;

import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.Sum;
import dev.hotline.stack.Frame;
import dev.hotline.stack.StackTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** Charges each compiled frame of a recording's stacks to the scopes and calls of a compilation. */
final class Charger implements CallTree.Visitor {
  private static final Charge NOTHING = new Charge(List.of(), weight -> {});

  private final StackTree stacks;
  private final Recording recording;
  private final Names names;
  private final Bodies bodies;
  private final Map<Ran, Charge> charges = new HashMap<>();
  private final Map<Place, Times> times = new HashMap<>();

  /** The time at a place over all compilations, and the part of it in calls that were left. */
  record Times(Meter all, Meter called) {}

  private record Ran(Segment segment, long code) {}

  private record Charge(List<Meter> meters, LongConsumer self) {}

  Charger(StackTree stacks, Recording recording, Names names, Bodies bodies) {
    this.stacks = stacks;
    this.recording = recording;
    this.names = names;
    this.bodies = bodies;
  }

  Times timesAt(Place place) {
    return times.computeIfAbsent(place, it -> new Times(new Meter(), new Meter()));
  }

  @Override
  public List<Meter> calls(int stack, long self) {
    Segment caller = Segment.of(stacks, stacks.caller(stack), stacks.frame(stack), names);
    return charge(caller, Sum.NONE, caller.callsJava() ? self : 0);
  }

  @Override
  public List<Meter> runs(Sample sample) {
    return charge(Segment.of(stacks, sample.stack(), null, names), sample.code(), sample.weight());
  }

  private List<Meter> charge(Segment segment, long code, long self) {
    Charge charge = charges.computeIfAbsent(new Ran(segment, code), this::follow);
    charge.self().accept(self);
    return charge.meters();
  }

  private Charge follow(Ran ran) {
    List<Frame> frames = ran.segment().frames();
    Tier tier = frames.isEmpty() ? Tier.UNKNOWN : Tier.of(frames.get(0).kind(), recording);
    if (!tier.isCompiled() || frames.size() > Code.MAX_DEPTH) {
      return NOTHING;
    }
    Body body = bodies.of(ran.segment(), tier, ran.code());
    List<Meter> meters = new ArrayList<>();
    Scope scope = body.top;
    for (int depth = 1; ; depth++) {
      Frame frame = frames.get(depth - 1);
      Point point = scope.at(frame.bci());
      point.line = frame.line();
      Times place = timesAt(Place.of(frames.subList(0, depth)));
      meters.addAll(List.of(scope.time, point.time, place.all()));
      if (depth == frames.size()) {
        return end(ran.segment(), body, scope, place, meters);
      }
      Target target = body.target(scope, frame.bci(), frames.get(depth).method(), true);
      if (target == null && body.logged != null) {
        // Attribution has inferred this frame, and the log knows better. It may be an intrinsic.
        return inOwnCode(scope, meters);
      }
      target = target == null ? point.add(frames.get(depth).method(), true, "") : target;
      meters.add(target.time);
      scope = target.scope();
    }
  }

  private static Charge end(
      Segment segment, Body body, Scope scope, Times place, List<Meter> meters) {
    Frame called = segment.called();
    if (called == null || !(segment.callsJava() || segment.isDispatching())) {
      return inOwnCode(scope, meters);
    }
    int bci = segment.frames().get(segment.frames().size() - 1).bci();
    Point point = scope.at(bci);
    Target target = body.target(scope, bci, called.method(), false);
    meters.add(place.called());
    if (target != null && !target.isUnbound()) {
      meters.add(target.time);
      return new Charge(meters, weight -> target.self += weight);
    }
    meters.add(point.dispatched);
    return new Charge(
        meters,
        weight -> {
          point.dispatchSelf += weight;
          if (segment.callsJava()) {
            point.receivers.merge(called.method(), weight, Long::sum);
          }
        });
  }

  private static Charge inOwnCode(Scope scope, List<Meter> meters) {
    return new Charge(meters, weight -> scope.self += weight);
  }
}
