package dev.hotline.annotator.attribution;

import dev.hotline.annotator.attribution.tree.ObservedCalls;
import dev.hotline.annotator.profile.Placement;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Progress;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.Samples;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Corrects the lines of a profile's samples in compiled code. */
public final class Attribution {
  // Each thread parses the classes that it needs for itself, so more would gain little.
  private static final int THREADS = Math.min(4, Runtime.getRuntime().availableProcessors());

  // Enough to keep the threads busy, while few placed samples wait for the tree.
  private static final int METHODS_AT_ONCE = 128;

  private final Profile raw;
  private final Progress progress;
  private final Samples.Builder samples = new Samples.Builder();
  private final StackTree.Builder stacks;
  private final ObservedCalls calls;
  private final Map<Integer, Map<Method, MethodSamples>> byRecording = new TreeMap<>();

  private Attribution(Profile raw, Progress progress) {
    this.progress = progress;
    this.raw = raw;
    this.stacks = new StackTree.Builder(raw.stacks());
    this.calls = new ObservedCalls(raw.stacks());
  }

  /** The same samples, each on the line that took its time, or else where the JVM put it. */
  public static Profile apply(Profile raw, Progress progress) {
    if (raw.recordings().stream().noneMatch(Recording::hasReadableCode)) {
      return raw;
    }
    Attribution attribution = new Attribution(raw, progress);
    for (int index = 0; index < raw.samples().size(); index++) {
      attribution.sort(index);
    }
    attribution.byRecording.forEach(attribution::place);
    return raw.with(attribution.stacks.build(), attribution.samples.build());
  }

  /** Keeps a sample for its method's turn if stored code may say more about it. */
  private void sort(int index) {
    Sample sample = raw.samples().get(index);
    Recording recording = raw.recordings().get(sample.recording());
    SampledStack stack = new SampledStack(raw.stacks(), sample.stack());
    if (isAtJavaCall(stack)) {
      samples.add(sample.placed(Placement.EXACT));
    } else if (!recording.hasReadableCode() || !stack.isCompiled() || sample.count() == 0) {
      samples.add(sample.withoutCode());
    } else {
      byRecording
          .computeIfAbsent(sample.recording(), number -> new LinkedHashMap<>())
          .computeIfAbsent(stack.frame().method(), method -> new MethodSamples(raw, method))
          .add(index);
    }
  }

  /** The JVM always knows where it called a native method, and where the interpreter called it. */
  private static boolean isAtJavaCall(SampledStack stack) {
    return stack.isInCall()
        && stack.hasJava()
        && (stack.tier() == FrameKind.INTERPRETED
            || (stack.isAtEntry() && stack.frame().line() == Frame.NO_LINE));
  }

  private void place(int recording, Map<Method, MethodSamples> byMethod) {
    List<Nmethod.Reader> readers =
        Stream.generate(() -> Nmethod.Reader.of(raw.recordings().get(recording), calls))
            .limit(THREADS)
            .toList();
    List<MethodSamples> methods = List.copyOf(byMethod.values());
    for (int first = 0; first < methods.size(); first += METHODS_AT_ONCE) {
      progress.at("correcting lines", first, methods.size());
      List<MethodSamples> some =
          methods.subList(first, Math.min(methods.size(), first + METHODS_AT_ONCE));
      IntStream.range(0, THREADS).parallel().forEach(own -> place(some, own, readers.get(own)));
      // In the order of the methods, so that the result does not depend on the machine.
      some.forEach(method -> method.moveTo(samples, stacks));
    }
  }

  /** A class's methods go to one thread. */
  private static void place(List<MethodSamples> methods, int thread, Nmethod.Reader reader) {
    for (MethodSamples method : methods) {
      if (Math.floorMod(method.className().hashCode(), THREADS) == thread) {
        method.place(reader);
      }
    }
  }
}
