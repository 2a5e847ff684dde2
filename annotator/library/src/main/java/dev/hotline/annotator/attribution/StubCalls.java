package dev.hotline.annotator.attribution;

import dev.hotline.annotator.attribution.blame.Share;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.stack.Frame;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the call that led to a sample in a stub. The sample has no return address, only what the
 * JVM answered for it, and a call that the JIT made up may have no record to answer with.
 */
final class StubCalls {
  private StubCalls() {}

  /** The calls for which the JVM gives this answer, all equally likely. */
  static List<Share> of(Nmethod nmethod, SampledStack stack) {
    MachineCode code = nmethod.code();
    List<Share> named = new ArrayList<>();
    List<Share> all = new ArrayList<>();
    List<Frame> java = stack.java();
    for (int index = 0; index < code.size(); index++) {
      if (code.op(index).isCall() && nmethod.answers(index + 1, java)) {
        all.add(new Share(index, 1));
        if (code.insn(index).callee().equals(stack.beyond().get(0).method().name())) {
          named.add(new Share(index, 1));
        }
      }
    }
    return named.isEmpty() ? all : named;
  }
}
