package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.AtomicOrder;
import dev.hotline.annotator.attribution.bytecode.AtomicUpdates;
import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.x86.Atomics;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.BiPredicate;

/**
 * Pairs locked instructions with atomic bytecodes, whose order the JIT must keep. Each starts with
 * all the bytecodes of its kind, and loses those that its neighbours rule out. An instruction that
 * no bytecode explains leaves its neighbours with none either, as far as the next known ones.
 */
final class Alignment {
  private static final int MAX_UPDATES = 256;

  /** An instruction whose candidates must each bear a relation to one of another's. */
  private record Neighbour(int update, BiPredicate<Bytecode, Bytecode> relation) {}

  private final Map<Integer, Optional<Bytecode>> known;
  private final AtomicOrder order;
  private final Evidence evidence;
  private final Atomics atomics;
  private final NavigableMap<Integer, List<Bytecode>> candidates = new TreeMap<>();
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
    alignment.narrow(known.keySet());
    return alignment.choose();
  }

  /** Goes backwards, as a row's record is at its end, and lets each choice bind the others. */
  private Map<Integer, Bytecode> choose() {
    Map<Integer, Bytecode> chosen = new HashMap<>();
    for (int update : List.copyOf(candidates.descendingKeySet())) {
      Optional<Bytecode> best =
          candidates.getOrDefault(update, List.of()).stream().min(likelier(update));
      if (best.isPresent()) {
        chosen.put(update, best.get());
        candidates.put(update, List.of(best.get()));
        narrow(List.of(update));
      }
    }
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
    boolean recorded = evidence.recordOf(atomics.end(update)).isPresent();
    return order.updates().stream()
        .filter(each -> AtomicUpdates.kind(each).equals(atomics.kind(update)))
        .filter(each -> !recorded || distanceToRecord(each, update).isPresent())
        .toList();
  }

  /** A merge may have the record of the jump from another branch, or of the call that it ends. */
  private OptionalInt distanceToRecord(Bytecode candidate, int update) {
    int next = atomics.end(update) + 1;
    List<Bytecode> places = new ArrayList<>();
    evidence
        .jvmAnswer(evidence.code().offset(next))
        .map(AtomicUpdates::outermost)
        .ifPresent(places::add);
    if (evidence.flow().isJoin(next) && !places.isEmpty()) {
      places.addAll(AtomicOrder.after(places.get(0)));
    }
    return places.stream().flatMapToInt(place -> order.distance(candidate, place).stream()).min();
  }

  private void narrow(Collection<Integer> starts) {
    for (Deque<Integer> changed = new ArrayDeque<>(starts); !changed.isEmpty(); ) {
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
    return Comparator.comparing((Bytecode each) -> known.containsValue(Optional.of(each)))
        .thenComparing(each -> distanceToRecord(each, update).orElse(Integer.MAX_VALUE));
  }
}
