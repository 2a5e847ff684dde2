package dev.hotline.annotator.attribution.machine;

/**
 * One instruction, or one {@linkplain MachineCode part} of it.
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

  /** One that leads on to the next. */
  public static Insn of(Op op, long reads, long writes, MemoryAccess access, long constant) {
    return new Insn(op, Flow.NEXT, 0, reads, writes, access, constant, Condition.UNKNOWN, "");
  }

  /** One that at most leads somewhere. */
  public static Insn leading(Op op, Flow flow, long target, long reads, String callee) {
    return new Insn(
        op, flow, target, reads, 0, MemoryAccess.NONE, Constants.NONE, Condition.UNKNOWN, callee);
  }

  public static Insn branch(Op op, Condition condition, long target, long reads, long constant) {
    return new Insn(op, Flow.BRANCH, target, reads, 0, MemoryAccess.NONE, constant, condition, "");
  }

  public static Insn call(Op op, long target, long reads, long writes, long constant, String name) {
    Flow flow = op == Op.TRAP ? Flow.END : Flow.NEXT;
    return new Insn(
        op, flow, target, reads, writes, MemoryAccess.NONE, constant, Condition.UNKNOWN, name);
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
