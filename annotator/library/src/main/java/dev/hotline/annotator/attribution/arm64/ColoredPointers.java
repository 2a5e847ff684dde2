package dev.hotline.annotator.attribution.arm64;

import dev.hotline.annotator.attribution.machine.Barriers;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;

/**
 * Marks the barriers of generational ZGC. In the heap a reference is shifted, and has its colour in
 * the bits below. A load tests one of those and shifts them out, and a store tests the old value's.
 */
record ColoredPointers(MachineCode code, CodeWords words) {
  private static final int COLOR_BITS = 16;

  void mark() {
    for (int index = 0; index < code.size(); index++) {
      if (code.insn(index).access().loadsHeap() && at(index).isWide()) {
        markLoad(index);
        markStore(index);
      }
    }
  }

  private Instruction at(int index) {
    return words.at(code, index);
  }

  private void markLoad(int load) {
    long loaded = code.insn(load).writes();
    int shift = load + 2;
    if (at(load + 1).is("tbnz")
        && at(shift).is("lsr")
        && code.insn(load + 1).reads() == loaded
        && code.insn(shift).reads() == loaded
        && code.insn(shift).writes() == loaded
        && code.insn(shift).constant() == COLOR_BITS) {
      code.join(load, shift, load);
      new Barriers(code).markSidePath(load + 1, shift + 1, load);
    }
  }

  private void markStore(int load) {
    int branch = load + 3;
    int colored = branch + 3;
    if (at(load).has(0, A64Registers.CACHE)
        && at(load + 2).is("tst")
        && code.isConditional(branch)
        && at(colored).is("orr")
        && code.is(colored - 1, Op.SHIFT_LEFT)
        && code.insn(colored - 1).constant() == COLOR_BITS) {
      code.join(load, branch, branch);
      code.define(branch, Op.PRE_BARRIER, 0);
      new Barriers(code).markSidePath(branch, branch + 1, branch);
      code.join(branch + 1, colored, colored);
      code.define(colored, Op.COPY, code.insn(colored - 1).reads());
    }
  }
}
