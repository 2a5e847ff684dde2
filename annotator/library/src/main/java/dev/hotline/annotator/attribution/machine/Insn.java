package dev.hotline.annotator.attribution.machine;

/**
 * One instruction.
 *
 * @param target the address to which it jumps or calls, or 0
 * @param reads the registers that it computes with, a bit for each; the flags are one of them
 * @param constant its operand, as {@link Constants} has it; for a virtual call, its inline cache,
 *     and for a trap, its request
 * @param callee the name of the stub at its target, or an empty string
 */
public record Insn(
    Op op,
    Flow flow,
    long target,
    long reads,
    long writes,
    MemoryAccess access,
    long constant,
    Condition condition,
    String callee) {

  /** The bits of the vector registers. */
  public static final long VECTORS = -1L << Integer.SIZE;

  /** Where the processor goes next. */
  public enum Flow {
    NEXT,
    BRANCH,
    JUMP,
    /** To an address in a register or a table. */
    INDIRECT,
    END
  }

  /** This instruction, as the one that stands for a sequence. */
  public Insn as(Op whole, long allReads) {
    return new Insn(whole, flow, target, allReads, writes, access, constant, condition, callee);
  }

  public boolean fallsThrough() {
    return flow == Flow.NEXT || flow == Flow.BRANCH;
  }

  /** Whether it needs a register that another instruction writes. */
  public boolean uses(Insn other) {
    return ((reads | access.registers()) & other.writes) != 0
        || (access.area() == MemoryAccess.Area.FRAME
            && access.loads()
            && other.access.area() == MemoryAccess.Area.FRAME
            && other.access.stores()
            && access.offset() == other.access.offset());
  }
}
