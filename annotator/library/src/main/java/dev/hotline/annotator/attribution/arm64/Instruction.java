package dev.hotline.annotator.attribution.arm64;

import dev.hotline.annotator.attribution.arm64.Operand.Address;
import dev.hotline.annotator.attribution.arm64.Operand.Immediate;
import dev.hotline.annotator.attribution.arm64.Operand.Register;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One instruction, as the assembly language has it. */
record Instruction(String mnemonic, List<Operand> operands) {
  static final int BYTES = 4;

  private static final String UNKNOWN = ".inst";

  static Instruction unknown(int word) {
    return new Instruction(UNKNOWN, List.of(new Operand.Name("0x%08x".formatted(word))));
  }

  boolean isKnown() {
    return !is(UNKNOWN);
  }

  boolean is(String name) {
    return mnemonic.equals(name);
  }

  /** {@link Operand#NONE}, where it has no such operand. */
  Operand get(int position) {
    return position >= 0 && position < operands.size() ? operands.get(position) : Operand.NONE;
  }

  Operand last() {
    return get(operands.size() - 1);
  }

  /** Whether an operand is one general register, of either width. */
  boolean has(int position, int register) {
    return get(position) instanceof Register it && it.isGeneral(register);
  }

  /** Whether its first operand is a general register of 64 bits. */
  boolean isWide() {
    return get(0) instanceof Register it && it.isWide();
  }

  /** The value of an immediate operand, or 0. */
  long immediate(int position) {
    return get(position) instanceof Immediate it ? it.value() : 0;
  }

  @Nullable Address address() {
    return last() instanceof Address it ? it : null;
  }

  /** Whether it reads or writes memory that one register points to. */
  boolean isBasedOn(int register) {
    return last() instanceof Address it && it.base().isGeneral(register);
  }

  @Override
  public String toString() {
    String list = operands.stream().map(Operand::toString).collect(Collectors.joining(", "));
    return "%-7s %s".formatted(mnemonic, list).strip();
  }
}
