package dev.hotline.agent.hot;

import dev.hotline.agent.code.NmethodLocator;
import dev.hotline.agent.host.ClassAccess;
import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.Threads;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import dev.hotline.stack.ThreadRole;
import dev.hotline.util.Failures;
import dev.hotline.util.OwnMap;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Has the JVM discard the coarse code that the hot filter passes, so that it is compiled again with
 * all its debug records. Code that is still sampled afterwards passes again, and another way is
 * tried. The organizer's thread observes, and a thread of its own does what takes time.
 */
public final class Recompiler implements AutoCloseable {
  private static final long SECOND = TimeUnit.SECONDS.toNanos(1);
  private static final int MAX_CANDIDATES = 4096;

  // A call that is no longer than half of this may be left to finish in the interpreter.
  private static final long SPARING_PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(40);

  // How much more of the samples than before may be in unoptimized code when it has settled.
  private static final double WARMING_SHARE = 0.1;

  private static final AtomicBoolean BYSTANDER_USED = new AtomicBoolean();

  private final ClassAccess access;
  private final NmethodLocator locator;
  private final long startNanos;
  private final Consumer<String> warnings;
  private final HotFilter filter;
  private final @Nullable RecompileBudget budget;
  private final Map<Long, RecompileCandidate> candidates = new OwnMap<>();
  private final Set<RecompileCandidate> passed = ConcurrentHashMap.newKeySet();
  private final Thread worker = Threads.daemon("recompiler", this::work);
  private final Warmth before = new Warmth();
  private Warmth latest = new Warmth();
  private long quietSince;
  private long warmSince;
  private boolean hasAddresses;
  private volatile boolean granted;
  private volatile boolean busy;
  private volatile boolean closed;
  private volatile long discardedAt = -1;

  /**
   * Makes a recompiler, which does nothing until it observes hot, coarse code.
   *
   * @param startNanos when the first slice begins
   * @param sparing whether to keep within an {@link RecompileBudget}
   */
  public Recompiler(
      ClassAccess access,
      NmethodLocator locator,
      long startNanos,
      long intervalNanos,
      boolean sparing,
      Consumer<String> warnings) {
    this.budget = sparing ? new RecompileBudget(locator::sizeOf) : null;
    this.access = access;
    this.locator = locator;
    this.startNanos = startNanos;
    this.warnings = warnings;
    this.filter = HotFilter.forInterval(intervalNanos);
  }

  /** Whether this JVM has code that recompiling would help, and that may yet be recompiled. */
  public boolean hasPurpose() {
    return locator.isCurable()
        && !closed
        && (budget == null || (Jvm.discardsSelectively() && !budget.isSpent()));
  }

  /** Whether it has had any code discarded. */
  public boolean hasActed() {
    return discardedAt >= 0;
  }

  /**
   * Whether there has been nothing to do for a while, and the JIT has caught up.
   *
   * @param seenNanos the time since the start for which it has observed every sample
   */
  public boolean hasSettled(long seenNanos) {
    long quiet = seenNanos - Math.max(quietSince, discardedAt);
    return !busy
        && passed.isEmpty()
        && quiet > (hasActed() ? 2 * SECOND : SECOND)
        && (!hasActed() || warmSince() > 0);
  }

  /** Since when the code that it had discarded has been back at full speed, or 0 if it is not. */
  public long warmSince() {
    return warmSince > discardedAt && !busy ? warmSince : 0;
  }

  public void observe(Window window) {
    if (!hasPurpose() || window.sums().isEmpty()) {
      return;
    }
    if (candidates.size() > MAX_CANDIDATES) {
      candidates.clear();
    }
    latest = hasActed() ? new Warmth() : before;
    StackTree stacks = window.stacks();
    long discarded = discardedAt;
    long firstSlice = Integer.MAX_VALUE;
    for (Sum sum : window.sums()) {
      firstSlice = Math.min(firstSlice, sum.slice());
      int physical = stacks.physical(sum.stack());
      if (physical == StackTree.EMPTY || ThreadRole.of(sum.thread()) != ThreadRole.PROGRAM) {
        continue;
      }
      latest.add(stacks.frame(physical).kind(), sum.count());
      if (budget != null) {
        budget.add(sum, stacks);
      }
      // Samples from before the last retransformation do not say whether it worked.
      if (Sum.isCoarse(sum.code()) && sum.slice() * Sum.SLICE_NANOS > discarded) {
        count(sum, stacks, stacks.frame(physical).method());
      }
    }
    boolean warm = latest.coldShare() <= before.coldShare() + WARMING_SHARE;
    if (discarded < 0 || !warm || firstSlice * Sum.SLICE_NANOS <= discarded) {
      warmSince = 0;
    } else if (warmSince == 0) {
      warmSince = firstSlice * Sum.SLICE_NANOS;
    }
    granted = budget == null || budget.isGranted();
    if (discarded != discardedAt || !granted) {
      passed.clear();
    } else if (!passed.isEmpty() && worker.getState() == Thread.State.NEW) {
      worker.start();
    } else if (!passed.isEmpty()) {
      LockSupport.unpark(worker);
    }
  }

  private void count(Sum sum, StackTree stacks, Method compiled) {
    if (budget != null && RecompileCandidate.isNamedLikeTheJdk(compiled.className())) {
      return;
    }
    hasAddresses |= sum.code() != Sum.COARSE;
    long key = sum.code() == Sum.COARSE ? Integer.toUnsignedLong(compiled.hashCode()) : sum.code();
    if (filter.passes(key, sum.count(), sum.slice() * Sum.SLICE_NANOS)) {
      RecompileCandidate candidate =
          candidates.computeIfAbsent(key, k -> new RecompileCandidate(compiled, budget != null));
      candidate.add(stacks, sum.stack());
      if (!candidate.rests()) {
        passed.add(candidate);
        quietSince = granted && candidate.isFresh() ? elapsed() : quietSince;
      }
    }
  }

  private void work() {
    Retransformer retransformer =
        budget == null
            ? new Retransformer(access)
            : new Retransformer(access, SPARING_PATIENCE_NANOS);
    try {
      // Without addresses there would be no telling whether it had worked.
      if (hasAddresses
          && !Jvm.discardsSelectively()
          && !BYSTANDER_USED.getAndSet(true)
          && retransformer.retransformBystander()) {
        discarded();
      }
      while (!closed) {
        busy = granted && !passed.isEmpty();
        if (busy) {
          try (ClassSummaries summaries = new ClassSummaries(access)) {
            takeStep(retransformer, summaries);
          }
        } else {
          Threads.park(SECOND);
        }
      }
    } catch (Throwable e) {
      closed = true;
      warnings.accept("recompiling failed (" + Failures.describe(e) + "); attach again");
    }
  }

  private void takeStep(Retransformer retransformer, ClassSummaries summaries) {
    Map<RecompileCandidate, Set<String>> wishes = new OwnMap<>();
    Set<String> all = OwnMap.set();
    for (RecompileCandidate candidate : List.copyOf(passed)) {
      Set<String> classes = candidate.rests() ? Set.of() : candidate.nextClasses(summaries);
      wishes.put(candidate, classes);
      all.addAll(classes);
    }
    Set<String> done =
        retransformer.retransformSafely(all, safe -> servesEach(wishes.values(), safe), summaries);
    done.forEach(locator::retransformed);
    wishes.keySet().forEach(candidate -> candidate.retransformed(done));
    if (done.isEmpty()) {
      passed.removeIf(RecompileCandidate::rests);
    } else {
      discarded();
    }
  }

  private static boolean servesEach(Collection<Set<String>> wishes, Set<String> safe) {
    for (Set<String> wish : wishes) {
      if (!wish.isEmpty() && Collections.disjoint(wish, safe)) {
        return false;
      }
    }
    return true;
  }

  /** Any code may have gone with it. What has not will pass the filter again. */
  private void discarded() {
    discardedAt = elapsed();
    passed.clear();
  }

  private long elapsed() {
    return System.nanoTime() - startNanos;
  }

  @Override
  public void close() {
    closed = true;
    LockSupport.unpark(worker);
    Threads.join(worker, 10 * SECOND);
  }

  /** How much of some samples was in code that the JIT has yet to optimize. */
  private static final class Warmth {
    private long samples;
    private long cold;

    void add(FrameKind kind, long count) {
      samples += count;
      cold += kind == FrameKind.INTERPRETED || kind == FrameKind.C1 ? count : 0;
    }

    double coldShare() {
      return (double) cold / (double) Math.max(1, samples);
    }
  }
}
