package dev.hotline.annotator.attribution.align;

import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Steps;
import dev.hotline.annotator.attribution.tree.Action;
import dev.hotline.annotator.attribution.tree.BytecodeSite;
import dev.hotline.annotator.attribution.tree.InlineTree;
import dev.hotline.format.DebugRecords;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gives the instructions of one piece of code their sites. A region is solved when one of its steps
 * is first asked for, and the answers do not depend on the order of the questions.
 */
public final class Alignment {
  // No bytecode answers to a move or a spill, so its line is always a matter of judgement.
  private static final double HELPER_CHANCE = 0.9;

  final Steps steps;
  final RecordSites records;
  final Anchors anchors;
  final Costs costs;
  private final InlineTree tree;
  private final @Nullable Label[] labels;
  private @Nullable Links links;
  private @Nullable Shortlists shortlists;

  public Alignment(Steps steps, DebugRecords records, InlineTree tree) {
    this(steps, records, tree, Weights.FITTED);
  }

  Alignment(Steps steps, DebugRecords stored, InlineTree tree, Weights weights) {
    this.steps = steps;
    this.tree = tree;
    this.records = new RecordSites(steps, stored, tree);
    this.anchors = new Anchors(steps, records, tree, weights);
    this.costs = new Costs(steps, records, anchors, weights);
    this.labels = new Label[steps.size()];
  }

  /**
   * Nothing, where the evidence is weak or the stored bytecode is not what the JVM ran. An
   * instruction whose parts have several lines gets that of its main part, and is never sure.
   */
  public Optional<Label> of(int index) {
    MachineCode code = steps.code();
    int main = code.mainPart(index);
    Label label = ofPart(main).orElse(null);
    for (int part = code.firstPart(index); label != null && part < code.after(index); part++) {
      BytecodeSite site = label.site();
      if (part != main && ofPart(part).filter(it -> !it.site().sharesLineWith(site)).isPresent()) {
        label = new Label(site, Math.min(label.chance(), HELPER_CHANCE));
      }
    }
    return Optional.ofNullable(label);
  }

  private Optional<Label> ofPart(int index) {
    if (steps.code().op(index) == Op.UNKNOWN) {
      return Optional.empty();
    }
    int step = steps.owner(index);
    Label label = step == MachineCode.NONE ? null : ofStep(step);
    if (steps.op(steps.code().leader(index)).role() == Op.Role.HELPER) {
      label = ofHelper(index, label);
    }
    return Optional.ofNullable(label).filter(it -> it.isStrong() && it.site().isUnderstood());
  }

  /** C1 keeps a record for its helpers too, unless what it names has left no code. */
  private @Nullable Label ofHelper(int index, @Nullable Label served) {
    BytecodeSite recorded =
        records.density() == RecordDensity.FULL ? records.next(index) : intrinsicAt(index);
    if (recorded != null && recorded.action().makesCode() && recorded.action() != Action.ENTER) {
      return new Label(recorded, HELPER_CHANCE);
    }
    Op op = steps.op(index);
    BytecodeSite own = op == Op.ORDERING ? records.own(index) : null;
    if (own != null) {
      return new Label(own, HELPER_CHANCE);
    }
    boolean part = op == Op.COMPARE || op == Op.COMPARE_FLOAT || op == Op.CLASS || op == Op.THREAD;
    return served == null || part
        ? served
        : new Label(served.site(), Math.min(served.chance(), HELPER_CHANCE));
  }

  /** The intrinsic whose code ends with this helper and a few more. */
  private @Nullable BytecodeSite intrinsicAt(int index) {
    int last = index;
    while (records.own(last) == null
        && steps.code().fallsThrough(last)
        && steps.last(last + 1) == MachineCode.NONE) {
      last++;
    }
    BytecodeSite site = records.own(last);
    return site != null && site.action() == Action.INTRINSIC ? site : null;
  }

  @Nullable Label ofStep(int step) {
    BytecodeSite anchor = anchors.of(step);
    if (labels[step] == null && anchor != null) {
      labels[step] = new Label(anchor, 1);
    } else if (labels[step] == null) {
      Candidates choices = shortlists().of(step);
      if (choices == null) {
        regionOf(step).solve();
        choices = shortlists().of(step);
      }
      labels[step] = choices == null ? null : choices.best();
    }
    return labels[step];
  }

  /** Makes the region of a step that is in none yet. */
  Region regionOf(int step) {
    return new Region(step, anchors, links(), shortlists(), costs);
  }

  Links links() {
    if (links == null) {
      links = new Links(steps, anchors);
    }
    return links;
  }

  Shortlists shortlists() {
    if (shortlists == null) {
      shortlists = new Shortlists(steps, tree, records, anchors, links(), costs);
    }
    return shortlists;
  }
}
