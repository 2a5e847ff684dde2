package dev.hotline.annotator.attribution;

import dev.hotline.annotator.profile.Placement;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.CompiledCode;
import dev.hotline.format.Frame;
import dev.hotline.format.FrameKind;
import dev.hotline.format.Method;
import dev.hotline.format.StackTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Corrects the lines of a profile's samples in compiled code. */
public final class Attribution {
  private final Profile raw;
  private final StackTree.Builder stacks;
  private final List<Sample> placed = new ArrayList<>();

  /** The samples whose innermost physical frame is one method, in any of its compilations. */
  private record MethodSamples(Map<Long, List<Sample>> inCode, List<Sample> inCalls) {}

  private Attribution(Profile raw) {
    this.raw = raw;
    this.stacks = new StackTree.Builder(raw.stacks());
  }

  /** The same samples, each on the line that took its time, or else where the JVM put it. */
  public static Profile apply(Profile raw) {
    if (raw.recordings().stream().noneMatch(Recording::hasReadableCode)) {
      return raw;
    }
    Attribution attribution = new Attribution(raw);
    List<Map<Method, MethodSamples>> recordings = attribution.sort();
    // Each reader is let go once it is done, with all the classes that it has parsed.
    Deque<Nmethod.Reader> readers = new ArrayDeque<>(Nmethod.Reader.of(raw));
    for (int i = 0; i < recordings.size(); i++) {
      Recording recording = raw.recordings().get(i);
      Nmethod.Reader reader = readers.remove();
      recordings.get(i).values().forEach(samples -> attribution.place(samples, recording, reader));
    }
    return raw.with(attribution.stacks.build(), attribution.placed);
  }

  /** Groups the samples that stored code may say more about, and passes the rest on. */
  private List<Map<Method, MethodSamples>> sort() {
    List<Map<Method, MethodSamples>> recordings = new ArrayList<>();
    raw.recordings().forEach(recording -> recordings.add(new LinkedHashMap<>()));
    for (Sample sample : raw.samples()) {
      Recording recording = raw.recordings().get(sample.recording());
      SampledStack stack = SampledStack.of(raw.stacks(), sample.stack());
      CompiledCode code = recording.code().get(sample.code());
      if (isAtJavaCall(stack)) {
        placed.add(sample.placed(Placement.EXACT));
      } else if (!recording.hasReadableCode() || !stack.isCompiled()) {
        placed.add(sample);
      } else {
        Method method = stack.java().get(0).method();
        MethodSamples group =
            recordings
                .get(sample.recording())
                .computeIfAbsent(
                    method, m -> new MethodSamples(new LinkedHashMap<>(), new ArrayList<>()));
        if (code != null && code.method().equals(method)) {
          group.inCode().computeIfAbsent(code.id(), id -> new ArrayList<>()).add(sample);
        } else {
          (stack.isInCall() ? group.inCalls() : placed).add(sample);
        }
      }
    }
    return recordings;
  }

  /** The JVM always knows where it called a native method, and where the interpreter called it. */
  private static boolean isAtJavaCall(SampledStack stack) {
    return stack.isInCall()
        && !stack.java().isEmpty()
        && (stack.tier() == FrameKind.INTERPRETED
            || (stack.isAtEntry() && stack.java().get(0).line() == Frame.NO_LINE));
  }

  private void place(MethodSamples samples, Recording recording, Nmethod.Reader reader) {
    List<Sample> inCalls = samples.inCalls();
    List<List<Sample>> hottestFirst = new ArrayList<>(samples.inCode().values());
    hottestFirst.sort(
        Comparator.comparingLong(own -> -own.stream().mapToLong(Sample::count).sum()));
    for (List<Sample> own : hottestFirst) {
      Optional<Nmethod> nmethod =
          Optional.ofNullable(recording.code().get(own.get(0).code())).flatMap(reader::read);
      if (nmethod.isEmpty()) {
        placed.addAll(own);
        continue;
      }
      Placer placer = new Placer(nmethod.get(), own, stacks, placed::add);
      for (Sample sample : own) {
        if (!placer.placeInCode(sample, SampledStack.of(raw.stacks(), sample.stack()))) {
          placed.add(sample);
        }
      }
      inCalls.removeIf(
          sample -> placer.placeInCall(sample, SampledStack.of(raw.stacks(), sample.stack())));
    }
    placed.addAll(inCalls);
  }
}
