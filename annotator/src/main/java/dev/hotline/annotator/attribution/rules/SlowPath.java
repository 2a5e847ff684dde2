package dev.hotline.annotator.attribution.rules;

import dev.hotline.annotator.attribution.bytecode.Bytecode;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.x86.Machine;
import java.util.Optional;

/**
 * The rare side of a check: a few moves, and a call into the JVM whose record names the bytecode.
 *
 * @param call the index of that call
 */
record SlowPath(Bytecode bytecode, int call) {
  private static final int MAX_LENGTH = 48;

  /** The slow path that begins at an instruction, if one does. */
  static Optional<SlowPath> at(int start, Evidence evidence) {
    Machine code = evidence.code();
    int at = start;
    // In an unrolled loop, the way to a trap first works out the index that its copy stands for.
    boolean computes = false;
    for (int steps = 0; steps < MAX_LENGTH && at != Machine.NONE && !code.isCall(at); steps++) {
      Op op = code.op(at);
      boolean prepares =
          op == Op.COPY
              || op == Op.CONSTANT
              || op == Op.NOTHING
              || op == Op.OTHER
              || op == Op.ADDRESS
              || code.insn(at).addsConstant();
      computes |= op == Op.ADD;
      at =
          op == Op.JUMP
              ? code.target(at)
              : prepares && code.fallsThrough(at) ? at + 1 : Machine.NONE;
    }
    if (at == Machine.NONE || !code.isCall(at) || (computes && !code.isTrap(at))) {
      return Optional.empty();
    }
    int call = at;
    // An intrinsic such as clone allocates too, and its record names a call.
    boolean rare = code.isTrap(call) || code.allocates(call);
    return evidence
        .recordOf(call)
        .filter(bytecode -> bytecode.bci() >= 0 || code.entersMonitor(call))
        .filter(bytecode -> rare || bytecode.op() != Op.CALL)
        .map(bytecode -> new SlowPath(bytecode, call));
  }

  /** Where the path comes back into the code that it left, or {@link Machine#NONE}. */
  int rejoin(Evidence evidence) {
    Machine code = evidence.code();
    for (int at = call; at < call + MAX_LENGTH && code.fallsThrough(at); at++) {
      if (code.op(at + 1) == Op.JUMP) {
        return code.target(at + 1);
      }
      if (evidence.flow().isJoin(at + 1)) {
        return at + 1;
      }
    }
    return Machine.NONE;
  }
}
