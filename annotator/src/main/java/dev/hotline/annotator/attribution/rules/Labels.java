package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.x86.Barriers;
import dev.hotline.annotator.attribution.x86.Counters;
import dev.hotline.annotator.attribution.x86.Machine;
import dev.hotline.annotator.attribution.x86.Monitors;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gives the instructions of one piece of code their bytecodes, by the surest rule that has an
 * answer.
 */
public final class Labels {
  private final Evidence evidence;
  private final FirstOf anchors;
  private final Counters counters;
  private final FirstOf traced;
  private final FirstOf all;
  private final FirstOf answers;

  public Labels(Evidence evidence) {
    this.evidence = evidence;
    int size = evidence.code().size();
    this.answers = new FirstOf(size, List.of(this::answer));
    Rule guards = new GuardRule(evidence);
    Rule atomics = new AtomicRule(evidence);
    this.anchors =
        new FirstOf(
            size,
            List.of(
                new FrameRule(evidence),
                guards,
                atomics,
                new RecordRule(evidence),
                new GuardedAccessRule(evidence, guards)));
    Rule barrier = new BarrierRule(evidence);
    Barriers barriers = new Barriers(evidence.code(), evidence.flow());
    this.counters = new Counters(evidence.code());
    Pairing pairing = new Pairing(evidence, anchors);
    this.traced =
        new FirstOf(
            size,
            List.of(
                atomics,
                new ResultRule(evidence, pairing),
                anchors,
                new MonitorRule(evidence, new Monitors(evidence.code())),
                new IntrinsicLoopRule(evidence),
                new MaskedCopyRule(evidence, anchors),
                new FastPathRule(evidence),
                new CounterRule(evidence, counters, this::trace),
                barrier,
                new BarrierPathRule(evidence, barriers, barrier, atomics, this::trace),
                new CallRowRule(evidence, anchors),
                new ConsumerRule(evidence, pairing, anchors, this::trace),
                new RootRule(evidence, pairing, anchors),
                new ExpansionRule(evidence)));
    this.all =
        new FirstOf(
            size,
            List.of(
                new FoldedLoadRule(evidence, this::trace),
                this::trace,
                new NeighbourRule(evidence, this::trace)));
  }

  /** Nothing, where the evidence is not there or the stored bytecode is not what the JVM ran. */
  public Optional<Label> of(int index) {
    return answers.label(index);
  }

  private Optional<Label> answer(int index) {
    if (isLeftToJvm(index)) {
      return Optional.empty();
    }
    return all.label(evidence.idioms().leader(index))
        .filter(label -> isUnderstood(label.bytecode()))
        .map(Labels::withLine);
  }

  /** Whether the JVM's answer for an instruction is in a method whose bytecode is not at hand. */
  public boolean isLeftToJvm(int index) {
    return !jvmAnswerAfter(index).map(Labels::isUnderstood).orElse(true);
  }

  /** What the JVM answers when this instruction has taken the time, and the next one is sampled. */
  public Optional<Bytecode> jvmAnswerAfter(int index) {
    return evidence.jvmAnswer(evidence.code().offset(index + 1));
  }

  private static boolean isUnderstood(Bytecode bytecode) {
    return bytecode.scope().hasCode() || bytecode.scope().isGenerated();
  }

  /** The record of a method's entry, where it takes its lock, names no bytecode. */
  private static Label withLine(Label label) {
    return label.bytecode().bci() >= 0
        ? label
        : label.bytecode().scope().first().map(Label::inferred).orElse(label);
  }

  /**
   * Labels a chain of users from its far end, since an unrolled one is too long to recurse along.
   */
  private Optional<Label> trace(int index) {
    int leader = evidence.idioms().leader(index);
    Deque<Integer> chain = new ArrayDeque<>();
    for (int at = leader;
        at != Machine.NONE && !traced.has(at) && anchors.label(at).isEmpty() && !counters.has(at);
        at = evidence.values().consumerOf(at)) {
      chain.push(at);
    }
    chain.forEach(traced::label);
    return traced.label(leader);
  }

  /** The first answer of several rules, worked out once for each instruction. */
  private static final class FirstOf implements Rule {
    private final List<Rule> rules;
    private final @Nullable Answer[] answers;

    private record Answer(Optional<Label> label) {}

    FirstOf(int instructions, List<Rule> rules) {
      this.rules = rules;
      this.answers = new Answer[instructions];
    }

    boolean has(int index) {
      return answers[index] != null;
    }

    @Override
    public Optional<Label> label(int index) {
      Answer answer = answers[index];
      if (answer == null) {
        Optional<Label> label = Optional.empty();
        for (int i = 0; i < rules.size() && label.isEmpty(); i++) {
          label = rules.get(i).label(index);
        }
        answer = new Answer(label);
        answers[index] = answer;
      }
      return answer.label();
    }
  }
}
