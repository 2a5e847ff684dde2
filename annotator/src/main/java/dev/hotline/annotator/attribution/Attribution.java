package dev.hotline.annotator.attribution;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.hotline.annotator.attribution.bytecode.ObservedCalls;
import dev.hotline.annotator.attribution.x86.Mnemonics;
import dev.hotline.annotator.profile.Placement;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.CompiledCode;
import dev.hotline.format.Frame;
import dev.hotline.format.FrameKind;
import dev.hotline.format.Method;
import dev.hotline.format.StackTree;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Corrects the lines of a profile's samples in compiled code. */
public final class Attribution {
  // Each thread parses the classes that it needs for itself, so more would gain little.
  private static final int THREADS = Math.min(4, Runtime.getRuntime().availableProcessors());

  private final Profile raw;
  private final List<Sample> samples = new ArrayList<>();
  private final Map<Owner, MethodSamples> methods = new LinkedHashMap<>();

  private record Owner(int recording, Method method) {
    /** A class's methods go to one thread. */
    int batch() {
      return recording * THREADS + Math.floorMod(method.className().hashCode(), THREADS);
    }
  }

  private Attribution(Profile raw) {
    this.raw = raw;
  }

  /** The same samples, each on the line that took its time, or else where the JVM put it. */
  public static Profile apply(Profile raw) {
    if (raw.recordings().stream().noneMatch(Recording::hasReadableCode)) {
      return raw;
    }
    Attribution attribution = new Attribution(raw);
    raw.samples().forEach(attribution::sort);
    return attribution.placeAll();
  }

  /** Keeps a sample for its method's batch if stored code may say more about it. */
  private void sort(Sample sample) {
    Recording recording = raw.recordings().get(sample.recording());
    SampledStack stack = SampledStack.of(raw.stacks(), sample.stack());
    CompiledCode code = recording.code().get(sample.code());
    if (isAtJavaCall(stack)) {
      samples.add(sample.placed(Placement.EXACT));
    } else if (!recording.hasReadableCode() || !stack.isCompiled() || sample.count() == 0) {
      samples.add(sample.withoutCode());
    } else if (stack.isInCall()) {
      groupOf(sample, stack).addInCall(sample.withoutCode());
    } else if (code != null && code.method().equals(stack.java().get(0).method())) {
      groupOf(sample, stack).addInCode(code, sample);
    } else {
      samples.add(sample.withoutCode());
    }
  }

  /** The JVM always knows where it called a native method, and where the interpreter called it. */
  private static boolean isAtJavaCall(SampledStack stack) {
    return stack.isInCall()
        && !stack.java().isEmpty()
        && (stack.tier() == FrameKind.INTERPRETED
            || (stack.isAtEntry() && stack.java().get(0).line() == Frame.NO_LINE));
  }

  private MethodSamples groupOf(Sample sample, SampledStack stack) {
    Owner owner = new Owner(sample.recording(), stack.java().get(0).method());
    return methods.computeIfAbsent(owner, o -> new MethodSamples());
  }

  private Profile placeAll() {
    ObservedCalls calls = new ObservedCalls(raw.stacks());
    Mnemonics mnemonics = new Mnemonics();
    Map<Owner, List<Placed>> placed = new ConcurrentHashMap<>();
    List.copyOf(methods.keySet().stream().collect(groupingBy(Owner::batch)).values())
        .parallelStream()
        .forEach(
            batch -> {
              Recording recording = raw.recordings().get(batch.get(0).recording());
              Nmethod.Reader reader = Nmethod.Reader.of(recording, calls, mnemonics);
              batch.forEach(
                  owner ->
                      placed.put(
                          owner, requireNonNull(methods.get(owner)).place(reader, raw.stacks())));
            });
    // In the order of the samples, so that the result does not depend on the machine.
    StackTree.Builder stacks = new StackTree.Builder(raw.stacks());
    methods
        .keySet()
        .forEach(
            owner -> requireNonNull(placed.get(owner)).forEach(one -> samples.add(one.in(stacks))));
    return raw.with(stacks.build(), samples);
  }
}
