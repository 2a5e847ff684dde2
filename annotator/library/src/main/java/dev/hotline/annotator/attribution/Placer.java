package dev.hotline.annotator.attribution;

import dev.hotline.annotator.attribution.align.Label;
import dev.hotline.annotator.attribution.blame.Blame;
import dev.hotline.annotator.attribution.blame.Share;
import dev.hotline.annotator.attribution.blame.Stalls;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.tree.Action;
import dev.hotline.annotator.profile.Placement;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.When;
import dev.hotline.stack.Frame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Places the samples of one piece of compiled code. */
final class Placer {
  private final Nmethod nmethod;
  private final List<Placed> placed;
  private final Blame blame;
  private final CostKinds kinds;
  private final @Nullable Apportionment[] byAddress;
  private final Map<Integer, List<Frame>> answered = new HashMap<>();
  private final Map<Integer, List<Frame>> framesBySite = new HashMap<>();
  private final Map<List<Share>, Apportionment> byCulprits = new HashMap<>();
  private final Map<List<List<Frame>>, Apportionment> byAnswer = new HashMap<>();

  /** A sample, and the frames that go on top of its stack once the tree is at hand. */
  record Placed(Sample sample, List<Frame> onTop) {
    static Placed asItIs(Sample sample) {
      return new Placed(sample, List.of());
    }
  }

  /** Takes the samples whose address is in this code, which tell its hot paths. */
  Placer(Nmethod nmethod, List<Sample> own, List<Placed> placed) {
    this.nmethod = nmethod;
    this.placed = placed;
    long[] counts = new long[nmethod.code().size()];
    for (Sample sample : own) {
      int index = nmethod.indexAt(sample.address());
      if (index != MachineCode.NONE) {
        counts[index] += sample.count();
      }
    }
    this.byAddress = new Apportionment[counts.length];
    this.blame = new Blame(nmethod.steps(), counts, nmethod.skidsOntoCounters());
    this.kinds =
        new CostKinds(nmethod.steps(), new Stalls(nmethod.code(), counts, blame::culprits));
  }

  /** Places a sample whose address is in this code, unless its stack shows that other code ran. */
  boolean placeInCode(Sample sample, SampledStack stack) {
    int index = nmethod.indexAt(sample.address());
    if (index == MachineCode.NONE
        || stack.isInCall()
        || !(stack.isAtEntry() || answers(index, stack.java()))) {
      return false;
    }
    // A fault leaves the address at the instruction that caused it.
    Apportionment culprits =
        stack.beyond().isEmpty() || isLeftToJvm(index)
            ? apportionmentAt(index)
            : new Apportionment(List.of(new Share(index, 1)));
    deal(sample, stack, culprits);
    return true;
  }

  /** Most samples at an address have the same frames, and their names are long to compare. */
  private boolean answers(int index, List<Frame> frames) {
    boolean same = frames.equals(answered.get(index)) || nmethod.answers(index, frames);
    if (same) {
      answered.put(index, frames);
    }
    return same;
  }

  /** Addresses that lead to the same instructions carry each other's rounding. */
  private Apportionment apportionmentAt(int index) {
    Apportionment known = byAddress[index];
    if (known == null) {
      // No jump takes a sample away from a method that cannot be corrected.
      List<Share> culprits =
          isLeftToJvm(index) ? List.of(new Share(index - 1, 1)) : blame.culprits(index);
      known =
          culprits.size() == 1
              ? new Apportionment(culprits)
              : byCulprits.computeIfAbsent(culprits, Apportionment::new);
      byAddress[index] = known;
    }
    return known;
  }

  private boolean isLeftToJvm(int sampled) {
    return sampled > 0 && nmethod.isLeftToJvm(sampled - 1);
  }

  /** Places a sample in a stub, if this code has a call that could have led to it. */
  boolean placeInCall(Sample sample, SampledStack stack) {
    Apportionment calls =
        byAnswer.computeIfAbsent(
            List.of(stack.java(), stack.beyond().subList(0, 1)),
            key -> new Apportionment(callsLeadingTo(stack)));
    if (!calls.shares().isEmpty()) {
      deal(sample, stack, calls);
    }
    return !calls.shares().isEmpty();
  }

  /**
   * The calls for which the JVM gives a stack's frames, all equally likely. The sample has no
   * return address, and a call that the JIT made up may have no record of its own.
   */
  private List<Share> callsLeadingTo(SampledStack stack) {
    MachineCode code = nmethod.code();
    List<Frame> java = stack.java();
    List<Share> all = new ArrayList<>();
    for (int index = 0; index < code.size(); index++) {
      if (code.op(index).isCall() && nmethod.answers(index + 1, java)) {
        all.add(new Share(index, 1));
      }
    }
    String stub = stack.beyond().get(0).method().name();
    List<Share> named =
        all.stream().filter(it -> code.insn(it.index()).callee().equals(stub)).toList();
    return named.isEmpty() ? all : named;
  }

  private void deal(Sample sample, SampledStack stack, Apportionment culprits) {
    List<Share> shares = culprits.shares();
    boolean exact = isOneExactLine(shares);
    long[] counts = culprits.deal(sample.count());
    long countLeft = sample.count();
    long weightLeft = sample.weight();
    When timesLeft = sample.when().copy();
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] > 0) {
        long weight = counts[i] == countLeft ? weightLeft : weightLeft / countLeft * counts[i];
        countLeft -= counts[i];
        weightLeft -= weight;
        Optional<Label> label = nmethod.labelOf(shares.get(i).index());
        Sample part =
            new Sample(
                sample.recording(),
                sample.role(),
                label.isPresent() ? stack.caller() : sample.stack(),
                nmethod.stored().id(),
                nmethod.addressOf(shares.get(i).index()),
                counts[i],
                weight,
                label.isEmpty() ? Placement.JVM : exact ? Placement.EXACT : Placement.INFERRED,
                kinds.of(
                    shares.get(i).index(),
                    label.map(it -> it.site().action()).orElse(Action.NOTHING)),
                timesLeft.take(weight));
        placed.add(
            label.isPresent()
                ? new Placed(part, framesOf(label.get(), stack))
                : Placed.asItIs(part));
      }
    }
  }

  private boolean isOneExactLine(List<Share> shares) {
    Label first = null;
    for (Share share : shares) {
      Label label = nmethod.labelOf(share.index()).orElse(null);
      first = first == null ? label : first;
      if (label == null
          || first == null
          || !label.isSure()
          || !label.site().sharesLineWith(first.site())) {
        return false;
      }
    }
    return true;
  }

  private List<Frame> framesOf(Label label, SampledStack stack) {
    List<Frame> java = framesBySite.get(label.site().id());
    if (java == null || java.get(0).kind() != stack.tier()) {
      java = label.site().frames(stack.tier());
      framesBySite.put(label.site().id(), java);
    }
    List<Frame> beyond = stack.beyond();
    return beyond.isEmpty() ? java : Stream.concat(java.stream(), beyond.stream()).toList();
  }
}
