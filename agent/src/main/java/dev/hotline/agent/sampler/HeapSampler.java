package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.Jvmti;
import dev.hotline.agent.listener.SampleListener;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.SampledObjects;
import dev.hotline.format.SampledObjects.Item;
import dev.hotline.format.Sum;
import dev.hotline.stack.ThreadRole;
import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Drains the library's sampled objects. Each is a sample of {@code alloc} at once, and one of
 * {@code live} if it is still there at the end.
 */
final class HeapSampler implements Sampler {
  private static final int MAX_DEPTH = 2048;

  // The stacks of the survivors are on the program's heap, and get a small part of it.
  private static final long HEAP_PER_SURVIVOR = 64 << 10;
  private static final int FEWEST_SURVIVORS = 1 << 10;
  private static final int MOST_SURVIVORS = 1 << 14;

  // A program may allocate faster than its samples are read.
  private static final int MOST_BATCHES = 1024;

  private final List<SamplingRequest> requests;
  private final long meanBytes;
  private final SampledObjects reader = new SampledObjects(MAX_DEPTH);
  private final SplittableRandom random = new SplittableRandom(System.nanoTime());
  private final long startNanos = System.nanoTime();
  private final @Nullable Survivors survivors;
  private final BusySpan busy = new BusySpan();
  private volatile Run endOfLive = new Run();
  private long lost;
  private long fullCollections;
  private long lastFullNanos;

  // What a full heap has kept it from finishing.
  private byte @Nullable [] batch;
  private int done;

  /** Starts sampling, at the finest rate of the requests. */
  HeapSampler(List<SamplingRequest> requests) throws IOException {
    this.requests = requests;
    long finest = Long.MAX_VALUE;
    for (SamplingRequest request : requests) {
      finest = Math.min(finest, request.interval());
    }
    this.meanBytes = finest;
    boolean follows = SamplingRequest.eventsOf(requests).contains(Event.LIVE);
    long room = Runtime.getRuntime().maxMemory() / HEAP_PER_SURVIVOR;
    int capacity = (int) Math.max(FEWEST_SURVIVORS, Math.min(room, MOST_SURVIVORS));
    this.survivors =
        follows ? new Survivors(capacity, random, Jvmti::isFreed, Jvmti::unfollow) : null;
    if (!Jvmti.startAllocations(
        Runtime.version().feature(), (int) finest, MAX_DEPTH + 1, follows)) {
      throw new IOException("another agent samples allocations, or this JVM cannot");
    }
    this.fullCollections = Collecting.fullIn(Jvmti.collections());
    this.lastFullNanos = startNanos;
  }

  @Override
  public Run facts(Event event) {
    Run facts = new Run();
    for (SamplingRequest request : requests) {
      if (request.event().event() == event) {
        facts = facts.with(Fact.EVENT_COUNT, request.interval());
      }
    }
    return event == Event.LIVE ? facts.with(endOfLive) : facts;
  }

  @Override
  public long pollNanos() {
    return requests.get(0).drainNanos();
  }

  @Override
  public void poll(SampleListener listener) throws IOException {
    for (int left = MOST_BATCHES; left > 0; left--) {
      byte[] bytes = batch == null ? Jvmti.takeAllocations() : batch;
      if (bytes == null) {
        break;
      }
      batch = bytes;
      for (List<Item> items = reader.read(bytes); done < items.size(); done++) {
        accept(items.get(done), listener);
      }
      batch = null;
      done = 0;
    }
    long lostNow = Jvmti.lostAllocations();
    for (SamplingRequest request : requests) {
      listener.addLost(request.event().event(), (lostNow - lost) * meanBytes / request.interval());
    }
    lost = lostNow;
    if (survivors != null) {
      survivors.sweep(System.nanoTime());
    }
  }

  private void accept(Item item, SampleListener listener) {
    if (Collecting.fullIn(item.collections) > fullCollections) {
      fullCollections = Collecting.fullIn(item.collections);
      lastFullNanos = item.nanos;
    }
    boolean followed = false;
    // One draw for both events, so that the coarser has a part of the finer's objects.
    double draw = random.nextDouble() * chanceOf(item.size, meanBytes);
    for (int i = requests.size() - 1; i >= 0; i--) {
      double chance = chanceOf(item.size, requests.get(i).interval());
      if (draw >= chance || item.thread.startsWith(ThreadRole.AGENT_PREFIX)) {
        continue;
      }
      long weight = Math.round((double) item.size / chance);
      if (requests.get(i).event().event() == Event.ALLOC) {
        listener.put(item.nanos, Event.ALLOC, item.thread, item.stack, weight, Sum.NONE);
      } else if (survivors != null && item.slot != SampledObjects.NO_SLOT) {
        survivors.add(item, weight, System.nanoTime());
        busy.add(item.nanos);
        followed = true;
      }
    }
    if (!followed && item.slot != SampledObjects.NO_SLOT) {
      Jvmti.unfollow(item.slot);
    }
  }

  /** The distances between samples are exponential, so an object's chance follows from its size. */
  private static double chanceOf(long size, long mean) {
    return -Math.expm1(-(double) size / (double) mean);
  }

  @Override
  public void forgetLines(SampleListener listener) {
    Jvmti.forgetAllocators();
  }

  @Override
  public void stop(SampleListener listener) throws IOException {
    Jvmti.stopAllocations();
    long endNanos = System.nanoTime();
    try {
      poll(listener);
      if (survivors != null && !survivors.isEmpty()) {
        reportLive(survivors, endNanos, listener);
      }
    } finally {
      Jvmti.closeAllocations();
    }
  }

  private void reportLive(Survivors all, long endNanos, SampleListener listener) {
    long before = Jvmti.collections();
    long lasting =
        all.bytesOf(item -> Collecting.allIn(item.collections) < Collecting.allIn(before));
    boolean exiting = Jvm.isShuttingDown();
    String obstacle = new Collecting().collect(exiting);
    all.sweep(endNanos);
    long after = Jvmti.collections();
    long asOfNanos = endNanos;
    Run facts = new Run();
    if (obstacle == null) {
      long freed = lasting - all.bytesOf(item -> true);
      if (exiting && freed > lasting / 2 && freed > 20 * meanBytes) {
        facts = facts.with(Fact.BYTES_FREED_AT_EXIT, freed);
      }
    } else {
      long fullNanos = Collecting.fullIn(after) > fullCollections ? endNanos : lastFullNanos;
      if (Collecting.countsFullOnes() && fullNanos - startNanos > endNanos - fullNanos) {
        all.retain(item -> Collecting.fullIn(item.collections) < Collecting.fullIn(after));
        asOfNanos = fullNanos;
        facts = facts.with(Fact.UNCOLLECTED_NANOS, endNanos - fullNanos);
      } else {
        all.retain(item -> Collecting.allIn(item.collections) < Collecting.allIn(after));
        facts = facts.with(Fact.UNCONFIRMED, obstacle);
      }
    }
    long grain = Math.max(facts(Event.LIVE).number(Fact.EVENT_COUNT), all.grain());
    endOfLive = facts.with(Fact.EVENT_COUNT, grain);
    // A program whose heap is full spends its last time in the collector.
    Runtime heap = Runtime.getRuntime();
    boolean full = heap.totalMemory() - heap.freeMemory() > heap.maxMemory() / 5 * 4;
    all.report(busy.quarters(asOfNanos, full), asOfNanos, listener::put);
  }
}
