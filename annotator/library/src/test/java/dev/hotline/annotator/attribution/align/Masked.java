package dev.hotline.annotator.attribution.align;

import dev.hotline.annotator.attribution.InstructionSets;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Step;
import dev.hotline.annotator.attribution.machine.Steps;
import dev.hotline.annotator.attribution.tree.BytecodeSite;
import dev.hotline.annotator.attribution.tree.InlineTree;
import dev.hotline.annotator.attribution.tree.MethodIndex;
import dev.hotline.annotator.attribution.tree.ObservedCalls;
import dev.hotline.annotator.bytecode.ClassRepository;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.CompiledCode;
import dev.hotline.format.DebugRecords;
import dev.hotline.format.FormatException;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A piece of C2's code that has all of its records, some of which can be hidden and inferred.
 *
 * @param samples for each step, those at the end of its instruction
 * @param truths for each step whose record says where it stems from, the frames there
 */
record Masked(
    CompiledCode code,
    Steps steps,
    DebugRecords records,
    MethodIndex methodIndex,
    long[] samples,
    Map<Integer, Truth> truths) {

  /**
   * What a record says of a step.
   *
   * @param plain whether it is the step's own and fits it in every way, so that it needs no weights
   */
  record Truth(List<Frame> frames, boolean plain, int offset) {}

  /** Which records are hidden. Those of safepoints never are. */
  enum Mask {
    ONE_IN_FIVE,
    ALL
  }

  /** Those of a profile that were sampled. Truths that are not plain take a while to find. */
  static List<Masked> in(Profile profile, boolean plainOnly) throws FormatException {
    Recording recording = profile.recordings().get(0);
    ObservedCalls calls = new ObservedCalls(withoutInlining(profile.stacks()));
    MethodIndex methodIndex =
        new MethodIndex(recording.run(), new ClassRepository(recording.classFiles()), calls);
    Map<Long, List<Sample>> byCode = new TreeMap<>();
    for (Sample sample : profile.samples()) {
      if (sample.recording() == 0 && recording.code().containsKey(sample.code())) {
        byCode.computeIfAbsent(sample.code(), id -> new ArrayList<>()).add(sample);
      }
    }
    List<Masked> all = new ArrayList<>();
    for (List<Sample> own : byCode.values()) {
      CompiledCode code = recording.code().get(own.get(0).code());
      Optional<MachineCode> decoded = InstructionSets.decode(recording, code);
      if (decoded.isPresent() && !decoded.get().isOfC1()) {
        Steps steps = new Steps(decoded.get(), methodIndex.layout().headerBytes());
        Masked masked =
            new Masked(
                code, steps, code.records(), methodIndex, new long[steps.size()], new HashMap<>());
        own.forEach(masked::count);
        if (LongStream.of(masked.samples).sum() > 0) {
          masked.findTruths(plainOnly);
        }
        all.addAll(masked.truths.isEmpty() ? List.of() : List.of(masked));
      }
    }
    return all;
  }

  /** The sampler's inlined frames come from the very records that are to be hidden. */
  private static StackTree withoutInlining(StackTree stacks) {
    StackTree.Builder calls = new StackTree.Builder();
    for (int stack = 1; stack < stacks.size(); stack++) {
      int caller = stacks.caller(stack);
      if (caller != StackTree.EMPTY && stacks.frame(stack).kind() != FrameKind.INLINED) {
        int outer = calls.push(StackTree.EMPTY, calls.frameId(stacks.frame(caller)));
        calls.push(outer, calls.frameId(stacks.frame(stack)));
      }
    }
    return calls.build();
  }

  private void count(Sample sample) {
    int before = steps.code().indexAt(sample.address() - code.address()) - 1;
    int step = before < 0 ? MachineCode.NONE : steps.last(steps.code().leader(before));
    if (step != MachineCode.NONE) {
      samples[step] += sample.count();
    }
  }

  /** Gives each step one sample, whether or not it ever ran. */
  void countAlike() {
    Arrays.fill(samples, 1);
  }

  private void findTruths(boolean plainOnly) {
    Alignment whole = align(records, Weights.FITTED);
    for (int id = 0; id < steps.size() && whole.records.density() == RecordDensity.FINE; id++) {
      Step step = steps.get(id);
      BytecodeSite next = whole.records.next(step.index());
      if (next == null || !next.isUnderstood() || step.op() == Op.TRAP) {
        continue;
      }
      boolean plain =
          next == whole.records.own(step.index())
              && StepMatch.isPlain(step.op(), next.action())
              && StepMatch.agrees(steps, step, next);
      Label label = plain || plainOnly ? null : whole.ofStep(id);
      if (plain || (label != null && label.site() == next && label.isSure())) {
        int offset = records.offset(records.atOrAfter(steps.code().offset(step.index() + 1)));
        truths.put(id, new Truth(next.frames(FrameKind.C2), plain, offset));
      }
    }
  }

  /** The records that a mask leaves. */
  DebugRecords left(Mask mask, Random random) {
    int[] kept =
        IntStream.range(0, records.size())
            .filter(record -> !hides(mask, records.offset(record), random))
            .toArray();
    Map<Method, Integer> lengths = new HashMap<>();
    for (Frame frame : records.scopes().frames()) {
      lengths.put(frame.method(), records.bytecodeLength(frame.method()));
    }
    return new DebugRecords(
        records.scopes(),
        IntStream.of(kept).map(records::offset).toArray(),
        IntStream.of(kept).map(records::scope).toArray(),
        lengths);
  }

  private boolean hides(Mask mask, int offset, Random random) {
    int index = steps.code().indexAt(offset);
    return index != MachineCode.NONE
        && !RecordSites.isOfSafepoint(steps.code(), index)
        && (mask == Mask.ALL || random.nextInt(5) == 0);
  }

  /** The truths whose records are not among some. */
  Map<Integer, Truth> hiddenFrom(DebugRecords left) {
    Map<Integer, Truth> hidden = new TreeMap<>(truths);
    hidden
        .values()
        .removeIf(
            truth -> {
              int record = left.atOrAfter(truth.offset);
              return record < left.size() && left.offset(record) == truth.offset;
            });
    return hidden;
  }

  Alignment align(DebugRecords left, Weights weights) {
    return new Alignment(steps, left, new InlineTree(code.method(), left, methodIndex), weights);
  }
}
