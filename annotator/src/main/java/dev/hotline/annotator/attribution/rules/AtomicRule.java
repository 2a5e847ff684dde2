package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.AtomicOrder;
import dev.hotline.annotator.attribution.bytecode.AtomicUpdates;
import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.op.Atomic;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.x86.Atomics;
import dev.hotline.annotator.attribution.x86.Machine;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An atomic update begins with a node that has no code, and that takes the record of the update
 * before it. So a row of them has one record, at its end, and the rest go by their {@link
 * Alignment}.
 */
final class AtomicRule implements Rule {
  private static final int BARRIER_LENGTH = 32;

  private final Evidence evidence;
  private final Atomics atomics;
  private @Nullable Map<Integer, Bytecode> aligned;

  AtomicRule(Evidence evidence) {
    this.evidence = evidence;
    this.atomics = new Atomics(evidence.code());
  }

  @Override
  public Optional<Label> label(int index) {
    int update = atomics.containing(index);
    if (update == Machine.NONE) {
      return Optional.empty();
    }
    return ownRecord(update)
        .map(own -> new Label(own, true))
        .or(
            () ->
                Optional.ofNullable(aligned().get(update))
                    .map(AtomicUpdates::innermost)
                    .map(Label::inferred));
  }

  private Map<Integer, Bytecode> aligned() {
    if (aligned == null) {
      Map<Integer, Optional<Bytecode>> known = new TreeMap<>();
      for (int index = 0; index < evidence.code().size(); index++) {
        if (atomics.kind(index).isPresent()) {
          known.put(index, ownRecord(index).map(AtomicUpdates::outermost));
        }
      }
      aligned =
          AtomicOrder.of(evidence.compilation())
              .map(order -> Alignment.of(known, order, evidence))
              .orElse(Map.of());
    }
    return aligned;
  }

  /** The record of an update that no other can have replaced. A reference's ends its barrier. */
  private Optional<Bytecode> ownRecord(int update) {
    Machine code = evidence.code();
    Atomic kind = atomics.kind(update).orElseThrow();
    int end = atomics.end(update);
    Optional<Bytecode> own = lastingRecord(end, kind);
    if (own.isPresent() && !AtomicUpdates.isOnReference(own.get())) {
      return own;
    }
    boolean findsCard = false;
    for (int at = end + 1;
        at < end + BARRIER_LENGTH && code.fallsThrough(at - 1) && atomics.kind(at).isEmpty();
        at++) {
      findsCard |= code.op(at) == Op.SHIFT_RIGHT;
      Optional<Bytecode> later = lastingRecord(at, kind).filter(AtomicUpdates::isOnReference);
      if (findsCard && later.isPresent()) {
        return later;
      }
    }
    return own;
  }

  private Optional<Bytecode> lastingRecord(int index, Atomic kind) {
    return evidence
        .recordOf(index)
        .filter(named -> AtomicUpdates.kind(named).equals(Optional.of(kind)))
        .filter(named -> kind == Atomic.VOLATILE_STORE || !atomics.mayFollow(index, kind));
  }
}
