package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.AtomicOrder;
import dev.hotline.annotator.attribution.bytecode.AtomicUpdates;
import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.x86.Atomics;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;

/**
 * Pairs locked instructions with atomic bytecodes, whose order the JIT must keep. Each starts with
 * all the bytecodes of its kind, and loses those that its neighbours rule out. Where the two orders
 * disagree, none is left to any instruction between the nearest known ones.
 */
final class Alignment {
  private static final int MAX_UPDATES = 256;

  /** An instruction whose candidates must each bear a relation to one of another's. */
  private record Neighbour(int update, BiPredicate<Bytecode, Bytecode> relation) {}

  private final Map<Integer, Optional<Bytecode>> known;
  private final AtomicOrder order;
  private final Evidence evidence;
  private final Atomics atomics;
  private final Map<Integer, List<Bytecode>> candidates = new LinkedHashMap<>();
  private final Map<Integer, List<Neighbour>> neighbours = new HashMap<>();

  private Alignment(Map<Integer, Optional<Bytecode>> known, AtomicOrder order, Evidence evidence) {
    this.known = known;
    this.order = order;
    this.evidence = evidence;
    this.atomics = new Atomics(evidence.code());
  }

  /** Takes every update of the code, with its bytecode where that is known. */
  static Map<Integer, Bytecode> of(
      Map<Integer, Optional<Bytecode>> known, AtomicOrder order, Evidence evidence) {
    if (Math.max(known.size(), order.updates().size()) > MAX_UPDATES) {
      return Map.of();
    }
    Alignment alignment = new Alignment(known, order, evidence);
    known.forEach(alignment::add);
    alignment.narrow();
    Map<Integer, Bytecode> chosen = new HashMap<>();
    alignment.candidates.forEach(
        (update, left) ->
            left.stream().min(alignment.likelier(update)).ifPresent(it -> chosen.put(update, it)));
    return chosen;
  }

  private void add(int update, Optional<Bytecode> own) {
    candidates.put(update, own.map(List::of).orElseGet(() -> fitting(update)));
    for (int next : atomics.after(update)) {
      bind(next, new Neighbour(update, order::leadsTo));
      // A fence may be that of a store which is not known to be volatile, so it rules nothing out.
      if (!evidence.code().insn(update).isFence()) {
        bind(update, new Neighbour(next, (later, earlier) -> order.leadsTo(earlier, later)));
      }
    }
  }

  private void bind(int update, Neighbour neighbour) {
    if (known.getOrDefault(neighbour.update(), Optional.empty()).isEmpty()) {
      neighbours.computeIfAbsent(update, none -> new ArrayList<>()).add(neighbour);
    }
  }

  /** The bytecodes of an update's kind that its record names, or that lead to what it names. */
  private List<Bytecode> fitting(int update) {
    Optional<Bytecode> named = evidence.recordOf(atomics.end(update)).map(AtomicUpdates::outermost);
    return order.updates().stream()
        .filter(each -> AtomicUpdates.kind(each).equals(atomics.kind(update)))
        .filter(each -> named.map(it -> order.distance(each, it).isPresent()).orElse(true))
        .toList();
  }

  private void narrow() {
    for (Deque<Integer> changed = new ArrayDeque<>(candidates.keySet()); !changed.isEmpty(); ) {
      int update = changed.remove();
      for (Neighbour neighbour : neighbours.getOrDefault(update, List.of())) {
        List<Bytecode> mine = candidates.getOrDefault(update, List.of());
        List<Bytecode> left = new ArrayList<>(candidates.getOrDefault(neighbour.update(), mine));
        if (left.removeIf(it -> mine.stream().noneMatch(my -> neighbour.relation().test(it, my)))) {
          candidates.put(neighbour.update(), left);
          changed.add(neighbour.update());
        }
      }
    }
  }

  /** Of two branches that meet, one keeps its record, so the other is the one with none. */
  private Comparator<Bytecode> likelier(int update) {
    Optional<Bytecode> next =
        evidence.jvmAnswer(evidence.code().offset(update + 1)).map(AtomicUpdates::outermost);
    return Comparator.comparing((Bytecode each) -> known.containsValue(Optional.of(each)))
        .thenComparing(
            each -> next.map(it -> order.distance(each, it).orElse(Integer.MAX_VALUE)).orElse(0));
  }
}
