package dev.hotline.annotator.diff;

import dev.hotline.annotator.diff.stats.ByRun;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Repeat;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.tally.Charges;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.StackTree;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * A profile summed up run by run. The agent's own time is left out, since it says more about the
 * options than about the program.
 *
 * @param sites every site on any stack, even if it has no self
 * @param other the rows of the samples that have no line
 */
public record RunCosts(Map<Site, ByRun> sites, Map<String, ByRun> other) {
  /** A sample's cost is its weight times its recording's {@code scale}. */
  public static RunCosts of(Charges charges, List<Repeat> runs, ToDoubleFunction<Recording> scale) {
    Profile profile = charges.profile();
    RunCosts costs = new RunCosts(new LinkedHashMap<>(), new TreeMap<>());
    for (int frame = 0; frame < charges.stacks().frames().size(); frame++) {
      Site site = charges.listedSite(frame);
      if (site != null) {
        costs.sites.computeIfAbsent(site, it -> new ByRun(runs.size()));
      }
    }
    Map<Integer, Integer> runOfRecording = new HashMap<>();
    for (int run = 0; run < runs.size(); run++) {
      for (int recording : runs.get(run).recordings()) {
        runOfRecording.put(recording, run);
      }
    }
    double[] scales = profile.recordings().stream().mapToDouble(scale).toArray();
    long[] perTick = profile.recordings().stream().mapToLong(Recording::samplesPerTick).toArray();
    for (Sample sample : profile.samples()) {
      Integer run = runOfRecording.get(sample.recording());
      if (run != null && !charges.isAgent(sample)) {
        double cost = (double) sample.weight() * scales[sample.recording()];
        long together = isInKernel(profile, sample) ? perTick[sample.recording()] : 1;
        costs
            .rowOf(sample, charges, runs.size())
            .add(run, cost, (double) sample.count() / (double) together);
      }
    }
    return costs;
  }

  private static boolean isInKernel(Profile profile, Sample sample) {
    return sample.stack() != StackTree.EMPTY
        && profile.stacks().frame(sample.stack()).kind() == FrameKind.KERNEL;
  }

  private ByRun rowOf(Sample sample, Charges charges, int runs) {
    int stack = charges.chargedStack(sample);
    Site site =
        stack == StackTree.EMPTY ? null : charges.listedSite(charges.stacks().frameId(stack));
    return site == null
        ? other.computeIfAbsent(String.valueOf(charges.otherRow(sample)), it -> new ByRun(runs))
        : sites.computeIfAbsent(site, it -> new ByRun(runs));
  }
}
