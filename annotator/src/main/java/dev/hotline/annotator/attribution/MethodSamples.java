package dev.hotline.annotator.attribution;

import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.CompiledCode;
import dev.hotline.format.FrameKind;
import dev.hotline.format.StackTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The samples whose innermost physical frame is one method, in any of its compilations. */
final class MethodSamples {
  private final Map<CompiledCode, List<Sample>> inCode = new LinkedHashMap<>();
  private final List<Sample> inCalls = new ArrayList<>();

  void addInCode(CompiledCode code, Sample sample) {
    inCode.computeIfAbsent(code, c -> new ArrayList<>()).add(sample);
  }

  /**
   * A sample in a stub does not say which compilation called it. The hottest of its tier that could
   * has it.
   */
  void addInCall(Sample sample) {
    inCalls.add(sample);
  }

  List<Placed> place(Nmethod.Reader reader, StackTree stacks) {
    List<Placed> placed = new ArrayList<>();
    List<Sample> callsLeft = new ArrayList<>(inCalls);
    List<Map.Entry<CompiledCode, List<Sample>>> hottestFirst = new ArrayList<>(inCode.entrySet());
    if (hottestFirst.size() > 1) {
      hottestFirst.sort(
          Comparator.comparingLong(own -> -own.getValue().stream().mapToLong(Sample::count).sum()));
    }
    for (Map.Entry<CompiledCode, List<Sample>> own : hottestFirst) {
      Optional<Nmethod> nmethod = reader.read(own.getKey());
      if (nmethod.isEmpty()) {
        own.getValue().forEach(sample -> placed.add(Placed.asItIs(sample)));
        continue;
      }
      Placer placer = new Placer(nmethod.get(), own.getValue(), placed);
      for (Sample sample : own.getValue()) {
        if (!placer.placeInCode(sample, SampledStack.of(stacks, sample.stack()))) {
          placed.add(Placed.asItIs(sample.withoutCode()));
        }
      }
      FrameKind tier = SampledStack.of(stacks, own.getValue().get(0).stack()).tier();
      callsLeft.removeIf(
          sample -> {
            SampledStack stack = SampledStack.of(stacks, sample.stack());
            return stack.tier() == tier && placer.placeInCall(sample, stack);
          });
    }
    callsLeft.forEach(sample -> placed.add(Placed.asItIs(sample)));
    return placed;
  }
}
