package dev.hotline.annotator.attribution.arm64;

import dev.hotline.annotator.attribution.arm64.Operand.Register;
import dev.hotline.annotator.attribution.arm64.Operand.Target;
import dev.hotline.annotator.attribution.machine.MachineCode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;

/** The words of one piece of code, by their offsets. HotSpot keeps some data among them. */
final class CodeWords {
  private static final Instruction BEYOND = Instruction.unknown(0);
  private static final int STOP = 0xdeae;

  private final ByteBuffer bytes;
  private final long address;
  private final Instruction[] decoded;
  private final BitSet data = new BitSet();

  CodeWords(Encodings encodings, byte[] code, long address) {
    this.bytes = bufferOf(code);
    this.address = address;
    this.decoded = new Instruction[code.length / Instruction.BYTES];
    for (int index = 0; index < decoded.length; index++) {
      int offset = index * Instruction.BYTES;
      int word = bytes.getInt(offset);
      Instruction it =
          isData(offset) ? Instruction.unknown(word) : encodings.decode(word, address + offset);
      decoded[index] = it;
      int literal = literalOf(it);
      if (literal > offset && it.get(0) instanceof Register loaded) {
        data.set(literal, literal + loaded.bytes());
      } else if (it.is("dcps1") && it.immediate(0) == STOP) {
        // The address of its message follows.
        data.set(offset + Instruction.BYTES, offset + Instruction.BYTES + Long.BYTES);
      }
    }
  }

  static ByteBuffer bufferOf(byte[] code) {
    return ByteBuffer.wrap(code).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Where in this code an instruction loads a constant from, or -1. */
  private int literalOf(Instruction it) {
    return it.is("ldr") && it.last() instanceof Target at ? offsetOf(at.address()) : -1;
  }

  private int offsetOf(long target) {
    long offset = target - address;
    return offset >= 0 && offset < bytes.limit() ? (int) offset : -1;
  }

  /** Of arbitrary bytes, far fewer than half are instructions. */
  boolean areCode() {
    long known = Arrays.stream(decoded).filter(Instruction::isKnown).count();
    return bytes.limit() % Instruction.BYTES == 0 && 3 * known > 2L * decoded.length;
  }

  boolean isData(int offset) {
    return data.get(offset);
  }

  /** Before the code's start and after its end, nothing is known. */
  Instruction at(int offset) {
    return offset >= 0 && offset / Instruction.BYTES < decoded.length
        ? decoded[offset / Instruction.BYTES]
        : BEYOND;
  }

  /** The instruction that has a part of some index. */
  Instruction at(MachineCode code, int index) {
    return code.has(index) ? at(code.offset(index)) : BEYOND;
  }

  /** Whether any instruction names a general register first, as all do that write one. */
  boolean mayWrite(int register) {
    return Arrays.stream(decoded)
        .anyMatch(it -> it.has(0, register) && A64Mnemonics.writesFirst(it));
  }

  /** A call reaches only 128 MB. For more it goes to a trampoline at the code's end. */
  long beyondTrampoline(long target) {
    int offset = offsetOf(target);
    int literal = literalOf(at(offset));
    return literal >= 0
            && literal <= bytes.limit() - Long.BYTES
            && at(offset + Instruction.BYTES).is("br")
        ? bytes.getLong(literal)
        : target;
  }
}
