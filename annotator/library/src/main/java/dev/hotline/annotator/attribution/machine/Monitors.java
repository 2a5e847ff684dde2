package dev.hotline.annotator.attribution.machine;

/**
 * Marks the code that enters or leaves a monitor. It takes the address of the lock's stack slot,
 * has branches of its own, and ends with the branch or the jump to its slow path.
 */
public final class Monitors {
  private Monitors() {}

  /** Takes an instruction that makes an address on the stack, and how long such code can be. */
  public static void markFrom(MachineCode code, int start, int length) {
    int reach = start;
    boolean locks = false;
    for (int at = start; at < start + length && code.has(at); at++) {
      boolean leaves = code.target(at) >= start + length;
      if (code.op(at).isCall() || code.leader(start) != start) {
        return;
      } else if (locks && (leaves ? at >= reach - 1 : code.isConditional(at) && at >= reach)) {
        code.join(start, at, at);
        code.define(at, Op.LOCK, 0);
        return;
      }
      locks |= code.op(at) == Op.ATOMIC;
      reach = leaves ? reach : Math.max(reach, code.target(at));
    }
  }
}
