package dev.hotline.agent.counters;

import dev.hotline.format.Counts;
import dev.hotline.format.MethodCounts;
import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Keeps the methods that are being counted, and those that cannot be. Threads call it while they
 * load a class, so it takes no lock: the lock's holder might need that very class.
 */
final class CountedMethods {
  private final CounterManager manager;

  // By class file and method, so that a class which is loaded again and again takes no more room.
  private final Map<String, MethodCounter> counters = new ConcurrentHashMap<>();
  private final Set<MethodCounter> inUse = ConcurrentHashMap.newKeySet();
  private final Map<String, String> skipped = new ConcurrentHashMap<>();
  private final Map<String, String> reported = new HashMap<>();
  private final AtomicInteger ids = new AtomicInteger();

  CountedMethods(CounterManager manager) {
    this.manager = manager;
  }

  /** Begins the rewriting of one class file. Its methods count once it is committed. */
  Entry open(long classHash, long sinceNanos) {
    return new Entry(classHash, sinceNanos);
  }

  /** Names a class or a method that is left as it is, with the reason and the remedy. */
  void skip(String name, String reason) {
    skipped.put(name, reason);
  }

  /** Takes back what was said of a class, which is counted after all. */
  void withdraw(String name) {
    skipped.replace(name, "");
  }

  /** What has changed since the last call. It is for one thread. */
  Counts changes() {
    Map<String, String> news = new HashMap<>(skipped);
    news.entrySet().removeAll(reported.entrySet());
    reported.putAll(news);
    List<MethodCounter> all = new ArrayList<>(inUse);
    CounterManager.Snapshot snapshot = manager.snapshot();
    List<MethodCounts> changed = new ArrayList<>();
    for (MethodCounter counter : all) {
      MethodCounts counts = counter.changesIn(snapshot);
      if (counts != null) {
        changed.add(counts);
      }
    }
    return new Counts(changed, news);
  }

  final class Entry {
    private final long classHash;
    private final long sinceNanos;
    private final List<MethodCounter> used = new ArrayList<>();

    private Entry(long classHash, long sinceNanos) {
      this.classHash = classHash;
      this.sinceNanos = sinceNanos;
    }

    /** A plan depends only on the bytecode, so the same class file gets the same counters again. */
    MethodCounter counterFor(Method method, FlowGraph graph, ProbePlan plan) {
      String key = classHash + " " + method;
      MethodCounter known = counters.get(key);
      if (known != null) {
        return known;
      }
      CounterManager.Handle handle = manager.register(index -> method + "#" + index);
      handle.initialize(plan.counters());
      MethodCounter counter =
          new MethodCounter(
              ids.getAndIncrement(), method, sinceNanos, new CountSolver(graph, plan), handle);
      known = counters.putIfAbsent(key, counter);
      return known == null ? counter : known;
    }

    void use(MethodCounter counter) {
      used.add(counter);
    }

    void skip(String name, String reason) {
      CountedMethods.this.skip(name, reason);
    }

    /** Returns whether any method has probes. */
    boolean commit() {
      inUse.addAll(used);
      return !used.isEmpty();
    }
  }
}
