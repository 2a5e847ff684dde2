package dev.hotline.annotator.attribution;

import dev.hotline.annotator.attribution.bytecode.Compilation;
import dev.hotline.annotator.attribution.bytecode.ObservedCalls;
import dev.hotline.annotator.attribution.rules.Evidence;
import dev.hotline.annotator.attribution.rules.Labels;
import dev.hotline.annotator.attribution.x86.Machine;
import dev.hotline.annotator.attribution.x86.Mnemonics;
import dev.hotline.annotator.bytecode.ClassRepository;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.format.CompiledCode;
import dev.hotline.format.DebugRecords;
import dev.hotline.format.FormatException;
import dev.hotline.format.Frame;
import dev.hotline.format.Method;
import dev.hotline.format.StackTree;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A piece of compiled code that has been decoded, and whose records fit its instructions. */
record Nmethod(CompiledCode stored, Evidence evidence, Labels labels) {
  // Far above HotSpot's limits. Arguments are followed outwards by recursion.
  private static final int MAX_INLINE_DEPTH = 200;

  /** What the code of one recording is read with. */
  record Reader(
      ClassRepository classes, ObservedCalls calls, Map<Long, String> stubs, Mnemonics mnemonics) {
    static Reader of(Recording recording, ObservedCalls calls, Mnemonics mnemonics) {
      return new Reader(
          new ClassRepository(recording.classFiles()), calls, recording.stubs(), mnemonics);
    }

    Optional<Nmethod> read(CompiledCode stored) {
      DebugRecords records;
      try {
        records = stored.records();
      } catch (FormatException e) {
        return Optional.empty();
      }
      Machine code = new Machine(stored.bytes(), stored.address(), stubs, mnemonics);
      if (!code.isValid() || !fits(records, code) || !areOf(stored.method(), records.scopes())) {
        return Optional.empty();
      }
      Evidence evidence =
          Evidence.of(code, records, new Compilation(stored.method(), records, classes, calls));
      return Optional.of(new Nmethod(stored, evidence, new Labels(evidence)));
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
    private static boolean fits(DebugRecords records, Machine code) {
      int misfits = 0;
      int within = records.atOrAfter(code.offset(code.size()));
      for (int record = 0; record < within; record++) {
        misfits += code.indexAt(records.offset(record)) == Machine.NONE ? 1 : 0;
      }
      // A few are put inside an instruction on purpose, where it is patched or may fault.
      return misfits <= within / 2;
    }
  }

  Machine code() {
    return evidence.code();
  }

  /** The instruction at an address, or {@link Machine#NONE}. */
  int indexAt(long address) {
    int index = code().indexAt(address - stored.address());
    return index == code().size() ? Machine.NONE : index;
  }

  long addressOf(int index) {
    return stored.address() + code().offset(index);
  }

  /** Whether the JVM answers with these frames, the compiled method's first, at an instruction. */
  boolean answers(int index, List<Frame> frames) {
    return evidence
        .jvmAnswer(code().offset(index))
        .filter(answer -> answer.isAt(frames))
        .isPresent();
  }
}
