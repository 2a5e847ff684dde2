package dev.hotline.annotator.tally;

import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.annotator.own.OwnFrames;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Marks;
import dev.hotline.stack.StackTree;
import dev.hotline.stack.ThreadRole;
import dev.hotline.util.Glob;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides for each sample which frame gets its self, or else which row of its own, and which frames
 * a view lists. Every tally begins with this.
 */
public final class Charges {
  static final String FILTERED_OUT = "Filtered out";

  // The classes through which the agent runs on the program's threads.
  private static final Set<String> AGENT_ENTRIES =
      Set.of(
          "dev.hotline.agent.Agent",
          "dev.hotline.agent.Startup",
          "dev.hotline.agent.counters.ProbeTransformer");

  private final Profile profile;
  private final StackTree stacks;
  private final Sites sites;
  private final Overview overview;
  private final BitSet matchingFrames;
  private final BitSet unloadedFrames;
  private final BitSet agentStacks;
  private final int[] charged;
  private final int[] outsideJdk;
  private final Summation sums;
  private final @Nullable OwnFrames own;
  private final View view;
  private final BitSet listedFrames = new BitSet();

  /**
   * Lists everything.
   *
   * @param chargeTo patterns over class names; the innermost frame that matches gets a sample's
   *     self
   */
  public Charges(Profile profile, List<Glob> chargeTo) {
    this.profile = profile;
    this.sites = new Sites(profile);
    this.stacks = sites.stacks();
    this.overview = Overview.of(profile, sites.diagnostics());
    this.matchingFrames = new BitSet();
    this.unloadedFrames = new BitSet();
    this.agentStacks = new BitSet();
    BitSet agentFrames = new BitSet();
    Map<String, Boolean> matching = new HashMap<>();
    for (int id = 0; id < stacks.frames().size(); id++) {
      Frame frame = stacks.frames().get(id);
      agentFrames.set(id, AGENT_ENTRIES.contains(frame.method().className()));
      unloadedFrames.set(id, frame.method().equals(Marks.UNLOADED.method()));
      matchingFrames.set(
          id,
          sites.of(id) != null
              && matching.computeIfAbsent(
                  frame.method().className(),
                  name -> chargeTo.stream().anyMatch(glob -> glob.matches(name))));
    }
    this.charged = new int[stacks.size()];
    for (int stack = 1; stack < charged.length; stack++) {
      int frame = stacks.frameId(stack);
      int above = charged[stacks.caller(stack)];
      boolean java = sites.of(frame) != null || unloadedFrames.get(frame);
      boolean takesIt = matchingFrames.get(frame) || (java && !matches(above));
      charged[stack] = takesIt ? stack : above;
      if (agentFrames.get(frame) || agentStacks.get(stacks.caller(stack))) {
        agentStacks.set(stack);
      }
    }
    this.outsideJdk = profile.event().hasWaits() ? innermostOutsideJdk() : new int[0];
    this.sums = new Summation(stacks, profile.samples(), this::stackOf, this::chargedStack);
    this.own = null;
    this.view = View.ALL;
    list();
  }

  private Charges(Charges same, View view, @Nullable OwnFrames own) {
    this.own = own;
    this.profile = same.profile;
    this.sites = same.sites;
    this.stacks = same.stacks;
    this.overview = same.overview;
    this.matchingFrames = same.matchingFrames;
    this.unloadedFrames = same.unloadedFrames;
    this.agentStacks = same.agentStacks;
    this.charged = same.charged;
    this.outsideJdk = same.outsideJdk;
    this.sums =
        Objects.equals(own, same.own)
            ? same.sums
            : new Summation(same.sums, profile.samples(), this::chargedStack);
    this.view = view;
    list();
  }

  /** The same charges under another view. */
  public Charges listing(View other) {
    return new Charges(this, other, own);
  }

  /** With each sample on the own line that asked for its time, where one did. */
  public Charges blaming(OwnFrames frames, View other) {
    return new Charges(this, other, frames);
  }

  private int[] innermostOutsideJdk() {
    int[] found = new int[stacks.size()];
    for (int stack = 1; stack < found.length; stack++) {
      int frame = stacks.frameId(stack);
      Site site = sites.of(frame);
      // The JDK's classes are never unloaded.
      boolean outside = site == null ? unloadedFrames.get(frame) : !site.file().isFromJdk();
      found[stack] = outside ? stack : found[stacks.caller(stack)];
    }
    return found;
  }

  private void list() {
    Map<SourceFile, Boolean> files = new HashMap<>();
    for (int id = 0; id < stacks.frames().size(); id++) {
      Site site = sites.of(id);
      listedFrames.set(
          id,
          site != null
              && view.methods().test(site.method())
              && files.computeIfAbsent(site.file(), view.files()::test));
    }
    if (view.thresholdPercent() > 0) {
      Map<SourceFile, Cost> costs = by(Site::file);
      double weight = (double) overview.weight();
      for (int id = 0; id < stacks.frames().size(); id++) {
        Site site = listedSite(id);
        Cost cost = site == null ? Cost.NONE : costs.getOrDefault(site.file(), Cost.NONE);
        // One rounding, like that of the threshold itself, so that a file just at it stays.
        double percent = 100.0 * (double) (view.inclusive() ? cost.total() : cost.self()) / weight;
        listedFrames.set(id, percent >= view.thresholdPercent());
      }
    }
  }

  public Profile profile() {
    return profile;
  }

  public Sites sites() {
    return sites;
  }

  public Overview overview() {
    return overview;
  }

  public View view() {
    return view;
  }

  Summation sums() {
    return sums;
  }

  /** The cost of each key that has one, over the listed sites. */
  public <K> Map<K, Cost> by(Function<Site, K> keyOfSite) {
    return sums.by(
        frame -> {
          Site site = listedSite(frame);
          return site == null ? null : keyOfSite.apply(site);
        });
  }

  /** The tree of every stack and frame id that this class gives or takes. */
  public StackTree stacks() {
    return stacks;
  }

  public int stackOf(Sample sample) {
    return sites.stackOf(sample);
  }

  private boolean matches(int stack) {
    return stack != StackTree.EMPTY && matchingFrames.get(stacks.frameId(stack));
  }

  /** The site of a frame, or null if it has none or the view leaves it out. */
  public @Nullable Site listedSite(int frameId) {
    return listedFrames.get(frameId) ? sites.of(frameId) : null;
  }

  /** The site that gets the sample's self, if the view lists it. */
  public @Nullable Site chargedSite(Sample sample) {
    int stack = chargedStack(sample);
    return stack == StackTree.EMPTY ? null : listedSite(stacks.frameId(stack));
  }

  /** The stack whose innermost frame gets the sample's self, or the empty one. */
  public int chargedStack(Sample sample) {
    if (isAgent(sample)) {
      return StackTree.EMPTY;
    }
    int stack = stackOf(sample);
    int blamed = own == null ? StackTree.EMPTY : own.blamed(stack);
    if (blamed != StackTree.EMPTY) {
      return blamed;
    }
    // Nearly all waits end on the same few lines of the JDK, which say nothing about the program.
    boolean toCaller =
        outsideJdk.length > 0
            && profile.isWait(sample)
            && !matches(charged[stack])
            && outsideJdk[stack] != StackTree.EMPTY;
    return toCaller ? outsideJdk[stack] : charged[stack];
  }

  /** The sample's stack, cut off at the frame that {@code --charge-to} picked, if it picked one. */
  int shownStack(Sample sample) {
    int stack = chargedStack(sample);
    return matches(stack) ? stack : stackOf(sample);
  }

  public boolean isAgent(Sample sample) {
    return sample.role() == ThreadRole.AGENT || agentStacks.get(stackOf(sample));
  }

  /** The site of the sample's innermost Java frame, whichever frame is charged. */
  Optional<Site> innermostSite(Sample sample) {
    int stack = stackOf(sample);
    while (stack != StackTree.EMPTY && sites.of(stacks.frameId(stack)) == null) {
      stack = stacks.caller(stack);
    }
    return Optional.ofNullable(stack == StackTree.EMPTY ? null : sites.of(stacks.frameId(stack)));
  }

  /** The row that gets the sample's self, or null if a listed line does. */
  public @Nullable String otherRow(Sample sample) {
    int stack = chargedStack(sample);
    if (stack != StackTree.EMPTY) {
      int frame = stacks.frameId(stack);
      return listedFrames.get(frame)
          ? null
          : unloadedFrames.get(frame) ? "Unloaded classes" : FILTERED_OUT;
    }
    return switch (isAgent(sample) ? ThreadRole.AGENT : sample.role()) {
      case AGENT -> "Hotline agent";
      case JIT -> "JIT";
      case GC -> "GC";
      case JVM -> "JVM";
      case PROGRAM -> rowOfMark(stackOf(sample));
    };
  }

  private String rowOfMark(int stack) {
    if (Marks.isAlone(Marks.IN_STEP, stacks, stack)) {
      return "In step with the tick";
    }
    return Marks.isAlone(Marks.KERNEL, stacks, stack) ? "Kernel" : "No Java frame";
  }
}
