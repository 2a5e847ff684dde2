package dev.hotline.annotator.diff;

import dev.hotline.annotator.diff.match.Program;
import dev.hotline.annotator.diff.stats.ByRun;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.own.OwnCode;
import dev.hotline.annotator.own.OwnFrames;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Repeat;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.tally.Blames;
import dev.hotline.annotator.tally.Charges;
import dev.hotline.annotator.tally.OwnTally;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.StackTree;
import dev.hotline.stack.ThreadRole;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A profile summed up run by run. The agent's own time is left out, since it says more about the
 * options than about the program.
 */
final class RunCosts {
  final Input input;

  /** Every site on any stack, even if it has no self. */
  final Map<Site, ByRun> sites = new LinkedHashMap<>();

  /** Those of them that are the user's own, with the library time that each asked for. */
  final Map<Site, ByRun> own = new LinkedHashMap<>();

  /** The time of Java code that no own line asked for. */
  final Map<String, ByRun> libraries = new TreeMap<>();

  /** The rows of the samples that have no line. */
  final Map<String, ByRun> other = new TreeMap<>();

  /** What goes on with the work, by the stack that ends in the own line which asked for it. */
  final Map<Integer, ByRun> steadyStacks = new HashMap<>();

  /** The same for what no own line asked for. */
  final Map<String, ByRun> steadyLibraries = new TreeMap<>();

  final ByRun total;

  /** The total less the JIT's compiling. */
  final ByRun program;

  /** How far the program still was from warm at the end, from 0 to 1. */
  final double warming;

  private final Charges plain;
  private final Charges blamed;
  private final int runs;

  /** An own line, or else a library, or neither. */
  private record Payer(@Nullable Site line, @Nullable String library) {}

  private record Noted(Payer payer, Steadiness.Tail tail) {}

  RunCosts(Input input, OwnCode code, Scale scale) {
    OwnFrames frames = new OwnFrames(code, input.charges().sites());
    this.input = input;
    this.plain = input.charges();
    this.blamed = OwnTally.chargesOf(plain, frames);
    this.runs = input.runs().size();
    this.total = new ByRun(runs);
    this.program = new ByRun(runs);
    for (int frame = 0; frame < plain.stacks().frames().size(); frame++) {
      rowOf(plain.listedSite(frame), sites);
      rowOf(blamed.listedSite(frame), own);
    }
    Steadiness steadiness = new Steadiness(plain);
    List<Noted> noted = note(new Blames(plain, blamed, frames), steadiness);
    this.warming = steadiness.warming();
    sum(noted, scale);
  }

  /** For each sample, in order. */
  private List<Noted> note(Blames blames, Steadiness steadiness) {
    Map<Noted, Noted> shared = new HashMap<>();
    List<Noted> all = new ArrayList<>();
    for (Sample sample : input.profile().samples()) {
      Site line = blames.lineOf(sample);
      Payer payer = new Payer(line, line == null ? blames.libraryOf(sample) : null);
      all.add(shared.computeIfAbsent(new Noted(payer, steadiness.note(sample, payer)), it -> it));
    }
    return all;
  }

  private void sum(List<Noted> noted, Scale scale) {
    Profile profile = input.profile();
    List<Repeat> replicates = input.runs();
    Map<Integer, Integer> runOfRecording = new HashMap<>();
    for (int run = 0; run < runs; run++) {
      for (int recording : replicates.get(run).recordings()) {
        runOfRecording.put(recording, run);
      }
    }
    List<Recording> recordings = profile.recordings();
    double[] scales = recordings.stream().mapToDouble(it -> scale.of(profile, it)).toArray();
    long[] perTick = recordings.stream().mapToLong(Recording::samplesPerTick).toArray();
    for (int index = 0; index < noted.size(); index++) {
      Sample sample = profile.samples().get(index);
      Integer run = runOfRecording.get(sample.recording());
      if (run != null && !plain.isAgent(sample)) {
        double cost = (double) sample.weight() * scales[sample.recording()];
        long together = isInKernel(profile, sample) ? perTick[sample.recording()] : 1;
        add(sample, noted.get(index), run, cost, (double) sample.count() / (double) together);
      }
    }
  }

  private static boolean isInKernel(Profile profile, Sample sample) {
    return sample.stack() != StackTree.EMPTY
        && profile.stacks().frame(sample.stack()).kind() == FrameKind.KERNEL;
  }

  private void add(Sample sample, Noted noted, int run, double cost, double samples) {
    Site site = plain.chargedSite(sample);
    Payer payer = noted.payer();
    double steady = noted.tail().steadiness();
    for (ByRun whole : sample.role() == ThreadRole.JIT ? List.of(total) : List.of(total, program)) {
      whole.add(run, cost, samples);
      whole.addOnce((1 - steady) * cost);
    }
    for (ByRun row :
        new @Nullable ByRun[] {
          site == null ? rowOf(plain.otherRow(sample), other) : rowOf(site, sites),
          rowOf(payer.line(), own),
          rowOf(payer.library(), libraries)
        }) {
      if (row != null) {
        row.add(run, cost, samples);
        // While the JIT is at work, more operations make every line cheaper.
        row.addOnce((1 - steady * (1 - warming)) * cost);
      }
    }
    ByRun witness =
        payer.line() == null
            ? rowOf(payer.library(), steadyLibraries)
            : rowOf(blamed.chargedStack(sample), steadyStacks);
    // A thread may wait for no other reason than that the time is not up.
    if (witness != null && !input.profile().isWait(sample)) {
      witness.add(run, steady * cost, steady * samples);
    }
  }

  private <K> @Nullable ByRun rowOf(@Nullable K key, Map<K, ByRun> rows) {
    return key == null ? null : rows.computeIfAbsent(key, it -> new ByRun(runs));
  }

  /** The own lines on a stack, outermost first. */
  List<Site> ownLinesOn(int stack) {
    List<Site> lines = new ArrayList<>();
    for (int at = stack; at != StackTree.EMPTY; at = plain.stacks().caller(at)) {
      Site site = blamed.listedSite(plain.stacks().frameId(at));
      if (site != null) {
        lines.add(site);
      }
    }
    Collections.reverse(lines);
    return lines;
  }

  /** From 0 if the JIT had nothing to do, to 1 if it took as long as all the rest. */
  double coldness() {
    double compiling = total.total() - program.total();
    return compiling <= 0 ? 0 : Math.min(1, compiling / program.total());
  }

  ByRun nothing() {
    return new ByRun(runs);
  }

  Program version() {
    return new Program(input.profile(), plain.sites(), sites);
  }
}
