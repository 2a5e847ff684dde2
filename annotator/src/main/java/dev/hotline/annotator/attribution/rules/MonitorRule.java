package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.x86.Machine;
import dev.hotline.annotator.attribution.x86.Monitors;
import dev.hotline.annotator.attribution.x86.Monitors.Sequence;
import java.util.Optional;

/**
 * Entering a monitor has a slow path that names it. Leaving one has only a record at its end, which
 * is often replaced, and then goes with the entry.
 */
record MonitorRule(Evidence evidence, Monitors monitors) implements Rule {
  @Override
  public Optional<Label> label(int index) {
    return monitors
        .around(index)
        .flatMap(sequence -> sequence.enters() ? ofEntry(sequence) : ofExit(sequence))
        .map(Label::inferred);
  }

  private Optional<Bytecode> ofEntry(Sequence entry) {
    int target = evidence.code().target(entry.end());
    Optional<SlowPath> path =
        target == Machine.NONE ? Optional.empty() : SlowPath.at(target, evidence);
    return path.or(() -> SlowPath.at(entry.end() + 1, evidence))
        .map(SlowPath::bytecode)
        .filter(Bytecode::isOfMonitor);
  }

  private Optional<Bytecode> ofExit(Sequence exit) {
    return recorded(exit.end())
        .or(() -> recorded(exit.start()))
        .or(() -> monitors.entryOf(exit).flatMap(this::ofEntry));
  }

  /** The merge at any method's beginning has the record of its entry, too. */
  private Optional<Bytecode> recorded(int index) {
    return evidence.recordOf(index).filter(named -> named.bci() >= 0 && named.isOfMonitor());
  }
}
