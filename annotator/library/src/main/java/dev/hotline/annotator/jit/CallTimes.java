package dev.hotline.annotator.jit;

import static java.util.Comparator.comparingInt;

import dev.hotline.annotator.profile.Timed;
import dev.hotline.annotator.profile.Timeline;
import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** When the samples of a call were taken. */
public final class CallTimes {
  private static final CallTimes NONE = new CallTimes(List.of(), Map.of());

  private final List<SampleRun> runs;
  private final Map<Method, List<SampleRun>> selves;

  private CallTimes(List<SampleRun> runs, Map<Method, List<SampleRun>> selves) {
    this.runs = runs;
    this.selves = selves;
  }

  static CallTimes of(InclusiveWeight time, Map<Method, InclusiveWeight> receivers) {
    if (time.runs().isEmpty() && receivers.values().stream().allMatch(it -> it.runs().isEmpty())) {
      return NONE;
    }
    Map<Method, List<SampleRun>> selves = new HashMap<>();
    receivers.forEach((method, self) -> selves.put(method, self.runs()));
    return new CallTimes(time.runs(), selves);
  }

  /** A sample counts once, though a recursion may have it in several of the calls. */
  public static CallTimes ofAll(List<Call> calls) {
    List<SampleRun> runs = new ArrayList<>();
    Map<Method, List<SampleRun>> selves = new HashMap<>();
    for (Call call : calls) {
      runs.addAll(call.times().runs);
      call.times()
          .selves
          .forEach((it, self) -> selves.computeIfAbsent(it, m -> new ArrayList<>()).addAll(self));
    }
    return runs.isEmpty() && selves.isEmpty() ? NONE : new CallTimes(runs, selves);
  }

  public Timed ofWeight() {
    return timeline -> sum(runs, timeline);
  }

  public Timed ofSelfIn(Method receiver) {
    return timeline -> sum(selves.getOrDefault(receiver, List.of()), timeline);
  }

  private static long[] sum(List<SampleRun> runs, Timeline timeline) {
    List<SampleRun> sorted = new ArrayList<>(runs);
    sorted.sort(comparingInt(SampleRun::recording).thenComparingInt(run -> run.from));
    long[] weights = new long[timeline.buckets()];
    int recording = -1;
    int next = 0;
    for (SampleRun run : sorted) {
      next = run.recording() == recording ? Math.max(next, run.from) : run.from;
      recording = run.recording();
      for (; next < run.to; next++) {
        timeline.spread(run.walk.get(next), weights);
      }
    }
    return weights;
  }
}
