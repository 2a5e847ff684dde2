package dev.hotline.agent.counters;

import dev.hotline.format.Counts;
import dev.hotline.format.Method;
import dev.hotline.format.MethodCounts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Keeps the methods that are being counted, and those that cannot be. Any thread may call it. */
final class Ledger {
  private final CounterManager manager;

  // By the hash of the class file, so that a class which is loaded again and again takes no more
  // room.
  private final Map<Long, Map<Method, MethodCounter>> counters = new HashMap<>();
  private final Set<MethodCounter> inUse = new LinkedHashSet<>();
  private final Map<String, String> skipped = new HashMap<>();
  private final Map<String, String> newlySkipped = new TreeMap<>();
  private int ids;

  Ledger(CounterManager manager) {
    this.manager = manager;
  }

  /**
   * Begins the rewriting of one class file. Its methods count once it is {@link Entry#commit}ted.
   */
  Entry open(long classHash, long sinceNanos) {
    return new Entry(classHash, sinceNanos);
  }

  /** Names a class or a method that is left as it is, with the reason and the remedy. */
  synchronized void skip(String name, String reason) {
    if (!reason.equals(skipped.put(name, reason))) {
      newlySkipped.put(name, reason);
    }
  }

  /** Takes back what was said of a class, which is counted after all. */
  synchronized void withdraw(String name) {
    if (skipped.remove(name) != null) {
      newlySkipped.put(name, "");
    }
  }

  /** What has changed since the last call. */
  Counts changes() {
    List<MethodCounter> all;
    Map<String, String> left;
    synchronized (this) {
      all = new ArrayList<>(inUse);
      left = new TreeMap<>(newlySkipped);
      newlySkipped.clear();
    }
    CounterManager.Snapshot snapshot = manager.snapshot();
    List<MethodCounts> changed = new ArrayList<>();
    for (MethodCounter counter : all) {
      MethodCounts counts = counter.changesIn(snapshot);
      if (counts != null) {
        changed.add(counts);
      }
    }
    return new Counts(changed, left);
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
      Derivation derivation = new Derivation(graph, plan);
      synchronized (Ledger.this) {
        Map<Method, MethodCounter> ofClass =
            counters.computeIfAbsent(classHash, hash -> new HashMap<>());
        MethodCounter counter = ofClass.get(method);
        if (counter == null) {
          CounterManager.Handle handle = manager.register(index -> method + "#" + index);
          handle.initialize(plan.counters());
          counter = new MethodCounter(ids++, method, sinceNanos, derivation, handle);
          ofClass.put(method, counter);
        }
        return counter;
      }
    }

    void use(MethodCounter counter) {
      used.add(counter);
    }

    void skip(String name, String reason) {
      Ledger.this.skip(name, reason);
    }

    /** Returns whether any method has probes. */
    boolean commit() {
      synchronized (Ledger.this) {
        inUse.addAll(used);
      }
      return !used.isEmpty();
    }
  }
}
