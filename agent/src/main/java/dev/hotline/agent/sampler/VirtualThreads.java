package dev.hotline.agent.sampler;

import dev.hotline.agent.host.PrivateField;
import dev.hotline.agent.host.Threads;
import java.lang.ref.Reference;
import java.util.Set;
import java.util.Spliterator;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Picks virtual threads at random from the sets that the JDK keeps for its thread dumps. It takes a
 * random part of each hash table, so the cost does not grow with their number, and no thread has to
 * report its start.
 */
final class VirtualThreads {
  private static final String VM = "jdk.internal.vm.";
  private static final String FLOCK = "jdk.internal.misc.ThreadFlock";
  private static final String SET = "java.util.Set";
  // Each pool is one, and some programs have an executor for each request.
  private static final int MOST_CONTAINERS = 256;
  private static final int MOST_PIECES = 32;

  private final PrivateField carrier =
      PrivateField.of("java.lang.VirtualThread", "carrierThread", "java.lang.Thread");
  private final PrivateField registry =
      PrivateField.ofClass(VM + "ThreadContainers", "CONTAINER_REGISTRY", SET);
  private final PrivateField ofRoot =
      PrivateField.ofClass(
          VM + "ThreadContainers$RootContainer$TrackingRootContainer", "VTHREADS", SET);
  private final PrivateField ofExecutor =
      PrivateField.of("java.util.concurrent.ThreadPerTaskExecutor", "threads", SET);
  private final PrivateField ofPool =
      PrivateField.of(VM + "SharedThreadContainer", "virtualThreads", SET);
  // The subtasks of a StructuredTaskScope are known only to its owner.
  private final PrivateField lastScope =
      PrivateField.of("java.lang.Thread", "headStackableScopes", VM + "StackableScope");
  private final PrivateField earlierScope =
      PrivateField.of(VM + "StackableScope", "previous", VM + "StackableScope");
  private final PrivateField flock =
      PrivateField.of(FLOCK + "$ThreadContainerImpl", "flock", FLOCK);
  private final PrivateField ofFlock = PrivateField.of(FLOCK, "threads", SET);
  private final SplittableRandom random;
  private long population;

  VirtualThreads(SplittableRandom random) {
    this.random = random;
  }

  /** Whether the program has ever made one. */
  boolean exist() {
    return carrier.isInUse();
  }

  /** Whether some cannot be found, with {@code -Djdk.trackAllThreads=false} or on a later JDK. */
  boolean areHidden() {
    return carrier.isMissing()
        || ofExecutor.isMissing()
        || (exist() && (registry.isMissing() || (registry.isInUse() && !ofRoot.isInUse())));
  }

  boolean isMounted(Thread thread) {
    return carrier.in(thread) != null;
  }

  /** Gives up to about so many to a sink, each with the number of threads that it stands for. */
  void pick(int wanted, ObjLongConsumer<Thread> sink) {
    Round round = new Round(wanted, sink);
    round.visit(ofRoot.value(), 1);
    Object containers = registry.value();
    if (containers instanceof Set) {
      long weight = strideFor(((Set<?>) containers).size(), MOST_CONTAINERS);
      thin(
          (Set<?>) containers,
          weight,
          it -> round.visitContainer(((Reference<?>) it).get(), weight));
    }
    if (round.hasScopes) {
      for (Thread owner : Threads.all()) {
        round.visitScopes(owner, 1);
      }
    }
    population = round.found;
  }

  /** The least power of two that leaves no more than are wanted. */
  private static long strideFor(long all, int wanted) {
    return all <= wanted ? 1 : 2 * Long.highestOneBit((all - 1) / wanted);
  }

  /**
   * Gives each member a chance of one in {@code stride}, which is a power of two. A virtual thread
   * hashes to its id, so neighbours mostly do the same, and the picks have to lie far apart.
   */
  private void thin(Set<?> set, long stride, Consumer<Object> sink) {
    long pieces = stride == 1 ? 1 : Math.min(MOST_PIECES, 2L * set.size() / stride);
    thin(set.spliterator(), pieces, stride, sink);
  }

  private void thin(Spliterator<?> range, long pieces, long stride, Consumer<Object> sink) {
    Spliterator<?> half = pieces > 1 ? range.trySplit() : null;
    if (half != null) {
      thin(range, pieces / 2, stride, sink);
      thin(half, pieces / 2, stride, sink);
      return;
    }
    Spliterator<?> part = range;
    for (long left = stride; left > 1 && part != null; left /= 2) {
      Spliterator<?> other = part.trySplit();
      part = random.nextBoolean() ? other : part;
    }
    if (part != null) {
      part.forEachRemaining(sink);
    }
  }

  /** One walk through the sets. A weight is the inverse of the chance of coming upon something. */
  private final class Round {
    private final int wanted;
    private final ObjLongConsumer<Thread> sink;
    private final boolean hasScopes = ofFlock.isInUse();
    private long stride;
    private long found;
    private int picked;

    Round(int wanted, ObjLongConsumer<Thread> sink) {
      this.wanted = wanted;
      this.sink = sink;
      this.stride = strideFor(population, wanted);
    }

    void visitContainer(@Nullable Object container, long weight) {
      visit(ofExecutor.in(container), weight);
      visit(ofPool.in(container), weight);
    }

    void visitScopes(Thread owner, long weight) {
      for (Object scope = lastScope.in(owner); scope != null; scope = earlierScope.in(scope)) {
        visit(ofFlock.in(flock.in(scope)), weight);
      }
    }

    void visit(@Nullable Object threads, long weight) {
      int size = threads instanceof Set ? ((Set<?>) threads).size() : 0;
      if (threads != null && size > 0) {
        found += size * weight;
        long step = Math.max(stride / weight, strideFor(size, wanted));
        thin((Set<?>) threads, step, thread -> take(thread, weight * step));
      }
    }

    private void take(Object thread, long weight) {
      if (!carrier.belongsTo(thread)) {
        return;
      }
      // There are far more than in the last round.
      if (++picked % (2 * wanted) == 0) {
        stride *= 2;
      }
      sink.accept((Thread) thread, weight);
      if (hasScopes) {
        visitScopes((Thread) thread, weight);
      }
    }
  }
}
