package dev.hotline.annotator.attribution.x86;

import com.github.icedland.iced.x86.Instruction;
import com.github.icedland.iced.x86.dec.ByteArrayCodeReader;
import com.github.icedland.iced.x86.dec.Decoder;
import com.github.icedland.iced.x86.fmt.StringOutput;
import com.github.icedland.iced.x86.fmt.intel.IntelFormatter;
import dev.hotline.annotator.attribution.machine.Barriers;
import dev.hotline.annotator.attribution.machine.Insn;
import dev.hotline.annotator.attribution.machine.InstructionSet;
import dev.hotline.annotator.attribution.machine.MachineCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** x86-64, in Intel's syntax. */
public final class X86 implements InstructionSet {
  private static final int BITNESS = 64;
  private static final int VALID_PER_INVALID = 100;
  private static final int MNEMONIC_WIDTH = 8;

  private final X86Mnemonics mnemonics = new X86Mnemonics();
  private @Nullable IntelFormatter formatter;

  @Override
  public Optional<MachineCode> decode(
      byte[] bytes, long address, Map<Long, String> stubs, boolean wideReferences) {
    ByteArrayCodeReader reader = new ByteArrayCodeReader(bytes);
    Decoder decoder = new Decoder(BITNESS, reader, address);
    List<Instruction> decoded = new ArrayList<>(bytes.length / 4);
    int invalid = 0;
    while (reader.canReadByte()) {
      Instruction next = decoder.decode();
      invalid += next.isInvalid() ? 1 : 0;
      decoded.add(next);
    }
    // C1 keeps a few bytes of data in the stubs with which it patches its code.
    if (invalid * VALID_PER_INVALID > decoded.size()) {
      return Optional.empty();
    }
    X86Lowering lowering =
        new X86Lowering(mnemonics, stubs, new X86Pointers(!wideReferences, decoded));
    Insn[] insns = new Insn[decoded.size()];
    int[] offsets = new int[insns.length + 1];
    for (int index = 0; index < insns.length; index++) {
      insns[index] = lowering.next(decoded.get(index));
      offsets[index + 1] = offsets[index] + decoded.get(index).getLength();
    }
    MachineCode code = new MachineCode(insns, offsets, address);
    new X86Idioms(code, decoded).mark();
    new Barriers(code).mark();
    return Optional.of(code);
  }

  @Override
  public boolean skidsOntoCounters(String processor) {
    return !processor.contains("AMD");
  }

  @Override
  public synchronized String text(byte[] bytes, long address, int offset) {
    if (formatter == null) {
      formatter = new IntelFormatter();
      formatter.getOptions().setHexPrefix("0x");
      formatter.getOptions().setHexSuffix("");
      formatter.getOptions().setUppercaseHex(false);
      formatter.getOptions().setBranchLeadingZeros(false);
      formatter.getOptions().setShowBranchSize(false);
      formatter.getOptions().setFirstOperandCharIndex(MNEMONIC_WIDTH);
    }
    ByteArrayCodeReader reader = new ByteArrayCodeReader(bytes);
    reader.setPosition(offset);
    StringOutput text = new StringOutput();
    formatter.format(new Decoder(BITNESS, reader, address + offset).decode(), text);
    return text.toString();
  }
}
