package dev.hotline.annotator.attribution;

import dev.hotline.annotator.attribution.align.Alignment;
import dev.hotline.annotator.attribution.align.Label;
import dev.hotline.annotator.attribution.machine.InstructionSet;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Steps;
import dev.hotline.annotator.attribution.tree.BytecodeSite;
import dev.hotline.annotator.attribution.tree.InlineTree;
import dev.hotline.annotator.attribution.tree.MethodIndex;
import dev.hotline.annotator.attribution.tree.ObservedCalls;
import dev.hotline.annotator.bytecode.ClassRepository;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.format.CompiledCode;
import dev.hotline.format.DebugRecords;
import dev.hotline.format.FormatException;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.List;
import java.util.Optional;

/** A piece of compiled code that has been decoded, and whose records fit its instructions. */
record Nmethod(
    Reader reader,
    CompiledCode stored,
    Steps steps,
    DebugRecords records,
    InlineTree tree,
    Alignment alignment) {
  // Far above HotSpot's limits. Scopes are walked by recursion.
  private static final int MAX_INLINE_DEPTH = 200;

  /** What the code of one recording is read with. It is for one thread. */
  record Reader(Recording recording, MethodIndex methodIndex) {
    static Reader of(Recording recording, ObservedCalls calls) {
      ClassRepository classes = new ClassRepository(recording.classFiles());
      return new Reader(recording, new MethodIndex(recording.run(), classes, calls));
    }

    Optional<Nmethod> read(CompiledCode stored) {
      DebugRecords records;
      try {
        records = stored.records();
      } catch (FormatException e) {
        return Optional.empty();
      }
      return InstructionSets.decode(recording, stored)
          .filter(code -> fits(records, code) && areOf(stored.method(), records.scopes()))
          .map(
              code -> {
                Steps steps = new Steps(code, methodIndex.layout().headerBytes());
                InlineTree tree = new InlineTree(stored.method(), records, methodIndex);
                return new Nmethod(
                    this, stored, steps, records, tree, new Alignment(steps, records, tree));
              });
    }

    /** Whether every scope begins in the compiled method, and is one that a JIT could make. */
    private static boolean areOf(Method method, StackTree scopes) {
      int[] depths = new int[scopes.size()];
      for (int scope = 1; scope < scopes.size(); scope++) {
        depths[scope] = depths[scopes.caller(scope)] + 1;
        if (depths[scope] > MAX_INLINE_DEPTH
            || (depths[scope] == 1 && !scopes.frame(scope).method().equals(method))) {
          return false;
        }
      }
      return true;
    }

    /** Records may lie beyond the instructions, in the stubs that follow them. */
    private static boolean fits(DebugRecords records, MachineCode code) {
      int misfits = 0;
      int within = records.atOrAfter(code.offset(code.size()));
      for (int record = 0; record < within; record++) {
        misfits += code.indexAt(records.offset(record)) == MachineCode.NONE ? 1 : 0;
      }
      // A few are put inside an instruction on purpose, where it is patched or may fault.
      return code.size() > 0 && misfits <= within / 2;
    }
  }

  MachineCode code() {
    return steps.code();
  }

  private InstructionSet instructionSet() {
    return InstructionSets.of(reader.recording).orElseThrow();
  }

  boolean skidsOntoCounters() {
    return instructionSet().skidsOntoCounters(reader.recording.run().text(Fact.CPU));
  }

  /** The instruction at an address, or {@link MachineCode#NONE}. */
  int indexAt(long address) {
    int index = code().indexAt(address - stored.address());
    return index == code().size() ? MachineCode.NONE : index;
  }

  long addressOf(int index) {
    return stored.address() + code().offset(index);
  }

  String text(int index) {
    return instructionSet().text(stored.bytes(), stored.address(), code().offset(index));
  }

  Optional<Label> labelOf(int index) {
    return isLeftToJvm(index) ? Optional.empty() : alignment.of(index);
  }

  /** Whether the JVM's answer for an instruction is in a method whose bytecode is not at hand. */
  boolean isLeftToJvm(int index) {
    return !jvmAnswer(code().after(index)).map(BytecodeSite::isUnderstood).orElse(true);
  }

  /** What the JVM answers at an instruction's address: the next record, wherever that is. */
  Optional<BytecodeSite> jvmAnswer(int index) {
    int record = records.atOrAfter(code().offset(index));
    return record == records.size()
        ? Optional.empty()
        : Optional.of(tree.at(records.scope(record)));
  }

  /** Whether the JVM answers with these frames, the compiled method's first, at an instruction. */
  boolean answers(int index, List<Frame> frames) {
    return jvmAnswer(index).filter(answer -> answer.isAt(frames)).isPresent();
  }
}
