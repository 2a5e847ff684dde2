package dev.hotline.annotator.attribution.x86;

import com.github.icedland.iced.x86.FlowControl;
import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.Mnemonic;
import com.github.icedland.iced.x86.OpKind;
import com.github.icedland.iced.x86.Register;
import com.github.icedland.iced.x86.dec.ByteArrayCodeReader;
import com.github.icedland.iced.x86.dec.Decoder;
import com.github.icedland.iced.x86.info.InstructionInfoFactory;
import dev.hotline.annotator.attribution.op.Op;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The instructions of one piece of code, known by their indices. Most of a sampled method is cold,
 * so only boundaries and jumps are found at once, and an instruction is analysed when it is asked
 * for.
 */
public final class Machine {
  public static final int NONE = -1;

  private static final int BITNESS = 64;

  private final long address;
  private final Map<Long, String> stubs;
  private final Mnemonics mnemonics;
  private final ByteArrayCodeReader reader;
  private final Decoder decoder;
  private final InstructionInfoFactory analyser = new InstructionInfoFactory();
  private final @Nullable Insn[] insns;
  private final BitSet threadUses = new BitSet();
  private final BitSet locked = new BitSet();
  // For each offset, the instruction that begins there plus 1, or 0.
  private final int[] starts;
  private final boolean[] goesOn;
  private int[] offsets;
  private long[] targets;
  private byte[] flows;
  private int size;
  private boolean valid = true;

  /** Decodes code that lay at {@code address}, with the names of the stubs that it may call. */
  public Machine(byte[] code, long address, Map<Long, String> stubs, Mnemonics mnemonics) {
    this.address = address;
    this.stubs = stubs;
    this.mnemonics = mnemonics;
    this.reader = new ByteArrayCodeReader(code);
    this.decoder = new Decoder(BITNESS, reader, address);
    this.offsets = new int[code.length / 4 + 2];
    this.targets = new long[offsets.length];
    this.flows = new byte[offsets.length];
    this.starts = new int[code.length + 1];
    starts[0] = 1;
    for (Instruction next = new Instruction(); reader.canReadByte(); ) {
      decoder.decode(next);
      add(next);
    }
    this.insns = new Insn[size];
    this.goesOn = new boolean[size];
    for (int index = 0; index + 1 < size; index++) {
      goesOn[index] =
          flows[index] == FlowControl.NEXT
              || isConditional(index)
              || (isCall(index) && !isTrap(index));
    }
  }

  private void add(Instruction next) {
    if (size + 1 == offsets.length) {
      offsets = Arrays.copyOf(offsets, 2 * offsets.length);
      targets = Arrays.copyOf(targets, offsets.length);
      flows = Arrays.copyOf(flows, offsets.length);
    }
    valid &= !next.isInvalid();
    flows[size] =
        (byte) (next.getMnemonic() == Mnemonic.HLT ? FlowControl.EXCEPTION : next.getFlowControl());
    targets[size] = next.getNearBranchTarget();
    if (next.getMemoryBase() == Register.R15) {
      threadUses.set(size);
    }
    if (next.getLockPrefix()
        || (next.getMnemonic() == Mnemonic.XCHG && next.getOp0Kind() == OpKind.MEMORY)) {
      locked.set(size);
    }
    offsets[++size] = reader.getPosition();
    starts[offsets[size]] = size + 1;
  }

  /** As {@link Insn#usesThread}, without analysing the instruction. */
  public boolean usesThread(int index) {
    return threadUses.get(index);
  }

  /** Whether an instruction updates memory atomically. */
  public boolean isLocked(int index) {
    return locked.get(index);
  }

  /** Whether one from an instruction up to another {@link #isLocked}. */
  public boolean hasLocked(int from, int to) {
    int next = locked.nextSetBit(from);
    return next != NONE && next < to;
  }

  /** Whether all of the bytes are instructions. */
  public boolean isValid() {
    return valid;
  }

  public int size() {
    return size;
  }

  /** Where an instruction begins. The index after the last gives the end of the code. */
  public int offset(int index) {
    return offsets[index];
  }

  /**
   * The instruction that begins at an offset, {@link #size} at the code's end, or {@link #NONE}.
   */
  public int indexAt(long offset) {
    return offset >= 0 && offset < starts.length ? starts[(int) offset] - 1 : NONE;
  }

  public Insn insn(int index) {
    Insn insn = insns[index];
    if (insn == null) {
      reader.setPosition(offsets[index]);
      decoder.setIP(address + offsets[index]);
      Instruction decoded = decoder.decode();
      insn = new Insn(decoded, analyser.getInfo(decoded), mnemonics);
      insns[index] = insn;
    }
    return insn;
  }

  public Op op(int index) {
    return insn(index).op();
  }

  public boolean isCall(int index) {
    return flows[index] == FlowControl.CALL || flows[index] == FlowControl.INDIRECT_CALL;
  }

  /** Whether a call is C2's to a stub or a C function, which is no safepoint. */
  public boolean isLeafCall(int index) {
    return flows[index] == FlowControl.INDIRECT_CALL
        && insn(index).decoded().getOp0Register() == Register.R10;
  }

  /** Whether this is any other call, whose record the JVM itself depends on. */
  public boolean isSafepointCall(int index) {
    return isCall(index) && !isLeafCall(index);
  }

  public boolean isConditional(int index) {
    return flows[index] == FlowControl.CONDITIONAL_BRANCH;
  }

  boolean isIndirectJump(int index) {
    return flows[index] == FlowControl.INDIRECT_BRANCH;
  }

  /** The instruction of this code to which a jump leads, or {@link #NONE}. */
  public int target(int index) {
    boolean jumps = isConditional(index) || flows[index] == FlowControl.UNCONDITIONAL_BRANCH;
    int target = jumps ? indexAt(targets[index] - address) : NONE;
    return target == size ? NONE : target;
  }

  /** Whether the next instruction can run after this one. */
  public boolean fallsThrough(int index) {
    return index < size && goesOn[index];
  }

  /** Whether this is a call that leaves compiled code for the interpreter, never to return. */
  public boolean isTrap(int index) {
    return isCall(index) && callee(index).contains("ncommon"); // With a capital in some JDKs.
  }

  /** Whether C1 made this code, which then ends with a call of one of C1's own stubs. */
  public boolean isOfC1() {
    return callsStub(name -> name.contains("Runtime1") || name.contains("C1 "));
  }

  /** Whether a direct call leads to such a stub. Most calls of stubs lie near the code's end. */
  boolean callsStub(Predicate<String> named) {
    for (int index = size - 1; index >= 0; index--) {
      if (flows[index] == FlowControl.CALL && named.test(callee(index))) {
        return true;
      }
    }
    return false;
  }

  /** Whether this calls the JVM for an object or an array. */
  public boolean allocates(int index) {
    return isCall(index) && callee(index).contains("new_");
  }

  /** Whether this calls the JVM to enter a monitor. */
  public boolean entersMonitor(int index) {
    return isCall(index) && callee(index).matches(".*monitor(enter|_locking).*");
  }

  /** Whether a call leads to a Java method, or to a stub that finds one. */
  public boolean callsJava(int index) {
    String stub = flows[index] == FlowControl.CALL ? callee(index) : "runtime";
    return stub.contains("resolve")
        || stub.endsWith("table stub")
        || (stub.isEmpty() && !stubs.isEmpty());
  }

  /** The name of the stub that a call or a jump leads to, or an empty string. */
  public String callee(int index) {
    return stubs.getOrDefault(calleeAddress(index), "");
  }

  /** Where a call or a jump leads, as far as the code says. */
  public long calleeAddress(int index) {
    long target = targets[index];
    if (flows[index] == FlowControl.INDIRECT_CALL && index > 0) {
      // A target that may be out of reach is first put into a register.
      Instruction before = insn(index - 1).decoded();
      if (before.getOpCount() == 2
          && before.getOp1Kind() == OpKind.IMMEDIATE64
          && before.getOp0Register() == insn(index).decoded().getOp0Register()) {
        target = before.getImmediate64();
      }
    }
    return target;
  }
}
