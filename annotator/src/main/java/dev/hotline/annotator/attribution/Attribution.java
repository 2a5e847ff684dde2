package dev.hotline.annotator.attribution;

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

/** Corrects the lines of a profile's samples in compiled code. */
public final class Attribution {
  // Fixed, so that the order of the result does not depend on the machine.
  private static final int BATCHES = 4;

  private final Profile raw;
  private final List<Sample> samples = new ArrayList<>();
  private final Map<Batch, Map<Method, MethodSamples>> batches = new LinkedHashMap<>();

  /** Work for one thread. It has its own parsed classes, so a class's methods stay together. */
  private record Batch(int recording, int part) {}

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
    Method method = stack.java().get(0).method();
    Batch batch =
        new Batch(sample.recording(), Math.floorMod(method.className().hashCode(), BATCHES));
    return batches
        .computeIfAbsent(batch, b -> new LinkedHashMap<>())
        .computeIfAbsent(method, m -> new MethodSamples());
  }

  private Profile placeAll() {
    ObservedCalls calls = new ObservedCalls(raw.stacks());
    Mnemonics mnemonics = new Mnemonics();
    StackTree.Builder stacks = new StackTree.Builder(raw.stacks());
    List.copyOf(batches.entrySet()).parallelStream()
        .map(
            batch -> {
              Nmethod.Reader reader =
                  Nmethod.Reader.of(
                      raw.recordings().get(batch.getKey().recording()), calls, mnemonics);
              List<Placed> placed = new ArrayList<>();
              batch
                  .getValue()
                  .values()
                  .forEach(method -> placed.addAll(method.place(reader, raw.stacks())));
              return placed;
            })
        .forEachOrdered(placed -> placed.forEach(one -> samples.add(one.in(stacks))));
    return raw.with(stacks.build(), samples);
  }
}
