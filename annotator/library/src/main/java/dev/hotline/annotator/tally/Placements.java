package dev.hotline.annotator.tally;

import dev.hotline.annotator.profile.Placement;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.stack.StackTree;
import dev.hotline.stack.ThreadRole;
import java.util.BitSet;

/** How the samples that have a Java frame came by their lines. */
public record Placements(long exact, long inferred, long jvm) {
  static Placements of(Profile profile) {
    StackTree stacks = profile.stacks();
    BitSet withJava = new BitSet();
    for (int stack = 1; stack < stacks.size(); stack++) {
      withJava.set(
          stack, withJava.get(stacks.caller(stack)) || stacks.frame(stack).kind().isJava());
    }
    long[] counts = new long[Placement.values().length];
    for (Sample sample : profile.samples()) {
      if (withJava.get(sample.stack()) && sample.role() != ThreadRole.AGENT) {
        counts[sample.placement().ordinal()] += sample.count();
      }
    }
    return new Placements(
        counts[Placement.EXACT.ordinal()],
        counts[Placement.INFERRED.ordinal()],
        counts[Placement.JVM.ordinal()]);
  }

  /** One of the three as a fraction of all three. With no samples, all is the JVM's. */
  public double share(Placement placement) {
    long all = exact + inferred + jvm;
    if (all == 0) {
      return placement == Placement.JVM ? 1 : 0;
    }
    long part =
        switch (placement) {
          case EXACT -> exact;
          case INFERRED -> inferred;
          case JVM -> jvm;
        };
    return (double) part / (double) all;
  }
}
