package dev.hotline.annotator.attribution;

import static java.util.Comparator.comparingLong;

import dev.hotline.annotator.attribution.Placer.Placed;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.Samples;
import dev.hotline.format.CompiledCode;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The samples whose innermost physical frame is one method, in any of its compilations. */
final class MethodSamples {
  private final Profile raw;
  private final Method method;
  private final IntStream.Builder indexes = IntStream.builder();
  private List<Placed> placed = List.of();

  MethodSamples(Profile raw, Method method) {
    this.raw = raw;
    this.method = method;
  }

  String className() {
    return method.className();
  }

  /** Adds one of the profile's samples. All are of one recording. */
  void add(int index) {
    indexes.add(index);
  }

  void place(Nmethod.Reader reader) {
    placed = new ArrayList<>();
    Map<Long, List<Sample>> byCode = new LinkedHashMap<>();
    // A sample in a stub does not say which compilation called it. The hottest of its tier that
    // could has it.
    List<Sample> inCalls = new ArrayList<>();
    for (int index : indexes.build().toArray()) {
      Sample sample = raw.samples().get(index);
      if (stackOf(sample).isInCall()) {
        inCalls.add(sample.withoutCode());
      } else {
        byCode.computeIfAbsent(sample.code(), code -> new ArrayList<>()).add(sample);
      }
    }
    List<List<Sample>> hottestFirst = new ArrayList<>(byCode.values());
    if (hottestFirst.size() > 1) {
      Map<Long, Long> counts = new HashMap<>();
      byCode.forEach((id, own) -> counts.put(id, own.stream().mapToLong(Sample::count).sum()));
      hottestFirst.sort(comparingLong(own -> -counts.getOrDefault(own.get(0).code(), 0L)));
    }
    hottestFirst.forEach(own -> place(own, inCalls, reader));
    inCalls.forEach(sample -> placed.add(Placed.asItIs(sample)));
  }

  /**
   * Places the samples of one compilation, and takes those in the calls that it could have made.
   */
  private void place(List<Sample> own, List<Sample> inCalls, Nmethod.Reader reader) {
    Sample first = own.get(0);
    CompiledCode code = raw.recordings().get(first.recording()).code().get(first.code());
    if (code == null || !code.method().equals(method)) {
      own.forEach(sample -> placed.add(Placed.asItIs(sample.withoutCode())));
      return;
    }
    Optional<Nmethod> nmethod = reader.read(code);
    if (nmethod.isEmpty()) {
      own.forEach(sample -> placed.add(Placed.asItIs(sample)));
      return;
    }
    Placer placer = new Placer(nmethod.get(), own, placed);
    for (Sample sample : own) {
      if (!placer.placeInCode(sample, stackOf(sample))) {
        placed.add(Placed.asItIs(sample.withoutCode()));
      }
    }
    FrameKind tier = stackOf(first).tier();
    inCalls.removeIf(
        sample -> {
          SampledStack stack = stackOf(sample);
          return stack.tier() == tier && placer.placeInCall(sample, stack);
        });
  }

  private SampledStack stackOf(Sample sample) {
    return new SampledStack(raw.stacks(), sample.stack());
  }

  /** Gives up the placed samples, and adds their frames to the tree. */
  void moveTo(Samples.Builder samples, StackTree.Builder stacks) {
    // The samples at one instruction share their list of frames.
    IdentityHashMap<List<Frame>, int[]> frameIds = new IdentityHashMap<>();
    for (Placed one : placed) {
      int stack = one.sample().stack();
      for (int id : frameIds.computeIfAbsent(one.onTop(), frames -> idsOf(frames, stacks))) {
        stack = stacks.push(stack, id);
      }
      samples.add(one.sample().at(stack));
    }
    placed = List.of();
  }

  private static int[] idsOf(List<Frame> frames, StackTree.Builder stacks) {
    int[] ids = new int[frames.size()];
    Arrays.setAll(ids, i -> stacks.frameId(frames.get(i)));
    return ids;
  }
}
