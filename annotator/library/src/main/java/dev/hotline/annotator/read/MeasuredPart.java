package dev.hotline.annotator.read;

import static java.util.Comparator.comparingInt;

import dev.hotline.format.Block;
import dev.hotline.format.BlockSink;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import dev.hotline.format.Work;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Takes the whole recording of one of JMH's forks, and gives the part that JMH measured. The
 * benchmark's threads are judged by their stacks, and all others by what those were doing
 * meanwhile.
 */
public final class MeasuredPart implements BlockSink {
  private static final long SLICE_MILLIS = Sum.SLICE_NANOS / 1_000_000;

  private final List<Block> context = new ArrayList<>();
  private final List<Window> windows = new ArrayList<>();
  // By slice, how many more samples were within the stub than outside it.
  private final Map<Integer, Long> leads = new HashMap<>();
  private Run facts = new Run();
  private Status status = Status.NONE;

  /**
   * A measured iteration, with its fixtures.
   *
   * @param startMillis since 1970, like {@code endMillis}
   * @param timedNanos for how long the clock of one thread ran
   */
  public record Span(long startMillis, long endMillis, long operations, long timedNanos) {}

  @Override
  public void write(Block block) {
    if (block instanceof Run more) {
      facts = facts.with(more);
    } else if (block instanceof Status latest) {
      status = latest;
    } else if (block instanceof Window window) {
      windows.add(window);
      Function<Sum, ForkPhase> phases = ForkPhase.in(window.stacks());
      for (Sum sum : window.of(events().get(0)).sums()) {
        switch (phases.apply(sum)) {
          case TIMED, PAUSED -> leads.merge(sum.slice(), sum.count(), Long::sum);
          case UNTIMED -> leads.merge(sum.slice(), -sum.count(), Long::sum);
          default -> {}
        }
      }
    } else {
      context.add(block);
    }
  }

  /** Whether the agent recorded the fork to its end. */
  public boolean isWhole() {
    return facts.has(Fact.START_MILLIS) && status.ended();
  }

  /** Writes a recording that begins with the first span. No warm-up may share that one's slice. */
  public void writeTo(BlockSink out, String benchmark, List<Span> spans) throws IOException {
    Span last = spans.get(spans.size() - 1);
    int first = sliceOf(spans.get(0).startMillis());
    int end = sliceOf(last.endMillis()) + 1;
    out.write(
        facts
            .with(Fact.BENCHMARK, benchmark)
            .with(Fact.PER, benchmark)
            .with(Fact.START_MILLIS, millisOf(first)));
    for (Block block : context) {
      out.write(block);
    }
    BitSet timed = new BitSet();
    for (Span span : spans) {
      BitSet slices = timedSlices(span);
      timed.or(slices);
      out.write(workOf(span, slices).since(first));
    }
    Map<Event, Double> all = new EnumMap<>(Event.class);
    Map<Event, Double> kept = new EnumMap<>(Event.class);
    for (Window window : windows) {
      Function<Sum, ForkPhase> phases = ForkPhase.in(window.stacks());
      Window part =
          window
              .only(
                  sum ->
                      phases.apply(sum) == ForkPhase.TIMED
                          || (phases.apply(sum) == ForkPhase.UNKNOWN && timed.get(sum.slice())))
              .only(sum -> sum.slice() < end)
              .since(first);
      window.sums().forEach(sum -> all.merge(sum.event(), (double) sum.weight(), Double::sum));
      part.sums().forEach(sum -> kept.merge(sum.event(), (double) sum.weight(), Double::sum));
      if (!part.sums().isEmpty()) {
        out.write(part);
      }
    }
    long elapsedNanos = (last.endMillis() - millisOf(first)) * 1_000_000;
    Status totals = null;
    for (Event event : events()) {
      double share = kept.getOrDefault(event, 0.0) / Math.max(1, all.getOrDefault(event, 0.0));
      Status its = totals(status.of(event), elapsedNanos, share);
      totals = totals == null ? its : totals.with(event, its.lost(), its.gapNanos());
    }
    out.write(Objects.requireNonNull(totals));
  }

  private List<Event> events() {
    return facts.events().isEmpty() ? List.of(Event.CPU) : facts.events();
  }

  /** The agent's totals are of the whole fork, so they are shared out like its samples. */
  private static Status totals(Status status, long elapsedNanos, double share) {
    double time = (double) elapsedNanos / (double) Math.max(1, status.elapsedNanos());
    return new Status(
        Math.max(0, elapsedNanos),
        Math.round(share * (double) status.cpuNanos()),
        Math.round(share * (double) status.lost()),
        Math.max(0, Math.round(time * (double) status.gapNanos())),
        true);
  }

  /**
   * Where the benchmark's threads have no sample they were waiting, either for their work or for a
   * fixture's. Such slices make up the time that JMH gives, from the nearest to a timed one.
   */
  private BitSet timedSlices(Span span) {
    BitSet seen = new BitSet();
    slicesOf(span).filter(slice -> leads.getOrDefault(slice, 0L) > 0).forEach(seen::set);
    long wanted = (span.timedNanos() + Sum.SLICE_NANOS - 1) / Sum.SLICE_NANOS;
    BitSet timed = (BitSet) seen.clone();
    slicesOf(span)
        .filter(slice -> !leads.containsKey(slice))
        .boxed()
        .sorted(comparingInt(slice -> distance(slice, seen)))
        .limit(Math.max(0, Math.max(1, wanted) - seen.cardinality()))
        .forEach(timed::set);
    return timed;
  }

  /** With none to be near, later is nearer, since a fixture is more often before than after. */
  private static int distance(int slice, BitSet others) {
    int before = others.previousSetBit(slice);
    int after = others.nextSetBit(slice);
    return others.isEmpty()
        ? -slice
        : Math.min(
            before < 0 ? Integer.MAX_VALUE : slice - before,
            after < 0 ? Integer.MAX_VALUE : after - slice);
  }

  /** Spreads a span's operations evenly over its timed part. */
  private Work workOf(Span span, BitSet timed) {
    long[] millis =
        slicesOf(span)
            .mapToLong(slice -> timed.get(slice) || timed.isEmpty() ? overlap(span, slice) : 0)
            .toArray();
    long[] operations = new long[millis.length];
    long millisLeft = Arrays.stream(millis).sum();
    long left = span.operations();
    for (int i = 0; millisLeft > 0; i++) {
      operations[i] =
          millis[i] == millisLeft
              ? left
              : (long) ((double) left * (double) millis[i] / (double) millisLeft);
      left -= operations[i];
      millisLeft -= millis[i];
    }
    return new Work(sliceOf(span.startMillis()), operations);
  }

  private long overlap(Span span, int slice) {
    return Math.max(
        1,
        Math.min(span.endMillis(), millisOf(slice + 1))
            - Math.max(span.startMillis(), millisOf(slice)));
  }

  private IntStream slicesOf(Span span) {
    int first = sliceOf(span.startMillis());
    return IntStream.rangeClosed(first, Math.max(first, sliceOf(span.endMillis())));
  }

  private int sliceOf(long millis) {
    return Math.toIntExact(Math.max(0, millis - millisOf(0)) / SLICE_MILLIS);
  }

  private long millisOf(int slice) {
    return facts.number(Fact.START_MILLIS) + slice * SLICE_MILLIS;
  }
}
