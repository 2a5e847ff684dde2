package dev.hotline.annotator.locate;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.format.Sum;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A profile's stacks as the source has them, and the site of each frame. A Kotlin inline function
 * has a frame of its own here, and so has each version of a class.
 */
public final class Sites {
  // A build tool runs two versions of a few of its own classes, which is nothing to warn of.
  private static final double NOTABLE_SHARE = 0.01;

  private final Locator locator;
  private final Versions versions;
  private final Spans spans;
  private final StackTree.Builder builder = new StackTree.Builder();
  private final List<@Nullable Site> sites = new ArrayList<>();
  private final Map<Ran, List<Integer>> frameIds = new HashMap<>();
  private final Map<Sample, Integer> versionedStacks = new HashMap<>();
  private final SortedSet<String> untoldClasses = new TreeSet<>();
  private final int[] stackIds;
  private final StackTree stacks;
  private long untoldSamples;
  private long allSamples;

  private record Ran(Frame frame, Optional<Version> version) {}

  public Sites(Profile profile) {
    MethodLines methodLines = new MethodLines(profile);
    this.locator = new Locator(profile, methodLines);
    this.versions = new Versions(profile, methodLines);
    this.spans = new Spans(profile, methodLines, locator);
    StackTree given = profile.stacks();
    if (profile.versions().isEmpty()
        && profile.classes().values().stream().allMatch(type -> type.smap().isEmpty())) {
      // Each frame has one site at most, so a tree of millions of stacks need not be built again.
      for (Frame frame : given.frames()) {
        sites.add(locate(new Ran(frame, Optional.empty())).stream().findFirst().orElse(null));
      }
      this.stackIds = new int[0];
      this.stacks = given;
    } else {
      this.stackIds = rebuild(given, profile.samples());
      this.stacks = builder.build();
    }
  }

  private int[] rebuild(StackTree given, List<Sample> samples) {
    int[] ids = new int[given.size()];
    BitSet versioned = new BitSet();
    for (int stack = 1; stack < ids.length; stack++) {
      if (versioned.get(given.caller(stack)) || versions.hasSeveral(given.frame(stack))) {
        versioned.set(stack);
      } else {
        ids[stack] = push(ids[given.caller(stack)], new Ran(given.frame(stack), Optional.empty()));
      }
    }
    for (Sample sample : samples) {
      allSamples += sample.count();
      Deque<Ran> frames = new ArrayDeque<>();
      long code = sample.code();
      int at = sample.stack();
      for (; versioned.get(at); at = given.caller(at)) {
        Frame frame = given.frame(at);
        frames.push(new Ran(frame, versions.of(frame, sample.recording(), code)));
        // The address tells nothing about the callers of the compiled method.
        code = frame.kind().isPhysical() ? Sum.NONE : code;
      }
      if (!frames.isEmpty()) {
        noteUntold(frames, sample);
        int stack = ids[at];
        for (Ran frame : frames) {
          stack = push(stack, frame);
        }
        versionedStacks.put(sample, stack);
      }
    }
    return ids;
  }

  private void noteUntold(Deque<Ran> frames, Sample sample) {
    List<String> untold =
        frames.stream()
            .filter(ran -> ran.version().isEmpty() && versions.hasSeveral(ran.frame()))
            .map(ran -> ran.frame().method().className())
            .toList();
    untoldClasses.addAll(untold);
    untoldSamples += untold.isEmpty() ? 0 : sample.count();
  }

  private int push(int caller, Ran frame) {
    int stack = caller;
    for (int id : frameIds.computeIfAbsent(frame, this::addFrames)) {
      stack = builder.push(stack, id);
    }
    return stack;
  }

  /** A new frame has its own id in place of a bytecode index, which keeps two files apart. */
  private List<Integer> addFrames(Ran ran) {
    Frame frame = ran.frame();
    List<Integer> ids = new ArrayList<>();
    for (Site site : locate(ran)) {
      FrameKind kind = ids.isEmpty() ? frame.kind() : FrameKind.INLINED;
      ids.add(builder.frameId(new Frame(site.method(), sites.size(), site.line(), kind)));
      sites.add(site);
    }
    if (ids.isEmpty()) {
      ids.add(builder.frameId(new Frame(frame.method(), sites.size(), frame.line(), frame.kind())));
      sites.add(null);
    }
    return ids;
  }

  private List<Site> locate(Ran ran) {
    List<Site> found = locator.sitesOf(ran.frame(), ran.version());
    spans.add(found, ran.version());
    return found;
  }

  public StackTree stacks() {
    return stacks;
  }

  /** The stack among {@link #stacks} of one of the profile's samples. */
  public int stackOf(Sample sample) {
    return stackIds.length == 0
        ? sample.stack()
        : versionedStacks.getOrDefault(sample, stackIds[sample.stack()]);
  }

  /** The site of a frame, or null for one whose time belongs to the line that called it. */
  public @Nullable Site of(int frameId) {
    return sites.get(frameId);
  }

  /** The sites of a frame in a piece of compiled code, outermost first. */
  public synchronized List<Site> of(Frame frame, int recording, long code) {
    return locate(new Ran(frame, versions.of(frame, recording, code)));
  }

  /**
   * The same for a frame that is not shown, and so adds nothing to the spans. Any thread may ask.
   */
  public synchronized List<Site> peek(Frame frame, int recording, long code) {
    return locator.sitesOf(frame, versions.of(frame, recording, code));
  }

  /** Where a line of a class file was written, after its call if Kotlin inlined it. */
  public List<Site> ofLine(Method method, int line) {
    return locator.sitesOf(new Frame(method, Frame.NO_BCI, line, FrameKind.JAVA), Optional.empty());
  }

  public SourceFile fileOf(String className) {
    return locator.fileOf(className);
  }

  public Spans spans() {
    return spans;
  }

  public List<Diagnostic> diagnostics() {
    return (double) untoldSamples <= NOTABLE_SHARE * (double) allSamples
        ? List.of()
        : List.of(
            Diagnostic.of(DiagnosticKind.SEVERAL_VERSIONS)
                .with("classes", untoldClasses)
                .with("samples", untoldSamples));
  }
}
