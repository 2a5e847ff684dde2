package dev.hotline.annotator.check;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.own.Libraries;
import dev.hotline.annotator.profile.CostKind;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.profile.Unit;
import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Continuations;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Marks;
import dev.hotline.stack.StackTree;
import dev.hotline.util.Durations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the lines on which a virtual thread waits without giving its carrier back. Among thousands
 * of threads they have a tiny share, and yet a few of them stall all the others.
 */
final class PinnedCarriers {
  // Of one carrier's time.
  private static final double NOTABLE_SHARE = 0.02;
  private static final String MONITOR = "synchronized";

  private final Profile profile;

  private record Pin(String line, String cause) {}

  private PinnedCarriers(Profile profile) {
    this.profile = profile;
  }

  static Optional<Diagnostic> check(Profile profile) {
    boolean mayHave =
        profile.event().hasWaits()
            && profile.stacks().frames().stream()
                .anyMatch(frame -> Continuations.isOfVirtualThread(frame.method()));
    return mayHave ? new PinnedCarriers(profile).find() : Optional.empty();
  }

  private Optional<Diagnostic> find() {
    Map<Pin, Long> nanos = new LinkedHashMap<>();
    for (Sample sample : profile.samples()) {
      List<Frame> frames = profile.isWait(sample) ? framesOf(sample) : List.of();
      if (isPinned(frames, sample.kind())) {
        Recording recording = profile.recordings().get(sample.recording());
        long each = profile.unit() == Unit.SAMPLES ? recording.nanosPerSample() : 1;
        nanos.merge(
            new Pin(lineOf(frames), causeOf(frames, recording)), sample.weight() * each, Long::sum);
      }
    }
    double least =
        NOTABLE_SHARE
            * profile.recordings().stream().mapToDouble(it -> it.status().elapsedNanos()).sum();
    List<Map.Entry<Pin, Long>> notable =
        nanos.entrySet().stream()
            .filter(it -> it.getValue() > least)
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .toList();
    if (notable.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        Diagnostic.of(DiagnosticKind.PINNED_CARRIERS)
            .with("lines", notable.stream().map(PinnedCarriers::describe).toList())
            .with("monitors", notable.get(0).getKey().cause().equals(MONITOR)));
  }

  private static String describe(Map.Entry<Pin, Long> pin) {
    return "%s (%s in %s)"
        .formatted(pin.getKey().line(), Durations.format(pin.getValue()), pin.getKey().cause());
  }

  /** Innermost first, down to the first frame of a virtual thread. Any other thread has none. */
  private List<Frame> framesOf(Sample sample) {
    StackTree stacks = profile.stacks();
    List<Frame> frames = new ArrayList<>();
    for (int at = sample.stack(); at != StackTree.EMPTY; at = stacks.caller(at)) {
      if (Continuations.isOfVirtualThread(stacks.frame(at).method())) {
        return frames;
      }
      frames.add(stacks.frame(at));
    }
    return List.of();
  }

  /** A call into the kernel keeps the carrier too, but the JDK lends the pool another for it. */
  private boolean isPinned(List<Frame> frames, CostKind kind) {
    if (frames.isEmpty() || has(frames, Marks.UNMOUNTED.method().name())) {
      return false;
    }
    return has(frames, Marks.PINNED.method().name())
        || has(frames, "parkOnCarrierThread")
        || (profile.event() == Event.WALL && (kind == CostKind.LOCK || has(frames, "wait0")));
  }

  private static boolean has(List<Frame> frames, String methodName) {
    return frames.stream().anyMatch(frame -> frame.method().name().equals(methodName));
  }

  /** The innermost line that the user can change, or else the innermost outside the JDK. */
  private String lineOf(List<Frame> frames) {
    List<Frame> lines = frames.stream().filter(frame -> frame.line() != Frame.NO_LINE).toList();
    return lines.stream()
        .filter(frame -> !Libraries.isForeign(fileOf(frame)))
        .findFirst()
        .or(() -> lines.stream().filter(frame -> !fileOf(frame).isFromJdk()).findFirst())
        .map(frame -> fileOf(frame).name() + ":" + frame.line())
        .orElse("a line of the JDK");
  }

  private SourceFile fileOf(Frame frame) {
    return profile.fileOf(frame.method().className());
  }

  private static String causeOf(List<Frame> frames, Recording recording) {
    if (has(frames, "<clinit>")
        || frames.stream().anyMatch(it -> it.method().name().startsWith("InstanceKlass::init"))) {
      return "a class initializer";
    }
    boolean calledFromNativeCode =
        frames.stream()
            .dropWhile(frame -> frame.line() == Frame.NO_LINE)
            .anyMatch(frame -> !frame.kind().isJava());
    boolean monitorsPin = recording.run().text(Fact.JAVA_VERSION).matches("(19|2[0-3])\\b.*");
    return monitorsPin && !calledFromNativeCode ? MONITOR : "a call from native code";
  }
}
