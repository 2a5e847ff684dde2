package dev.hotline.annotator.attribution.arm64;

import dev.hotline.annotator.attribution.machine.Barriers;
import dev.hotline.annotator.attribution.machine.Insn;
import dev.hotline.annotator.attribution.machine.InstructionSet;
import dev.hotline.annotator.attribution.machine.MachineCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** arm64's instruction set, in GNU's syntax. */
public final class A64 implements InstructionSet {
  private final Encodings encodings = new Encodings();

  @Override
  public Optional<MachineCode> decode(
      byte[] bytes, long address, Map<Long, String> stubs, boolean wideReferences) {
    CodeWords words = new CodeWords(encodings, bytes, address);
    if (!words.areCode()) {
      return Optional.empty();
    }
    A64Lowering lowering = new A64Lowering(words, stubs, !wideReferences);
    List<Insn> parts = new ArrayList<>();
    IntStream.Builder offsets = IntStream.builder();
    for (int offset = 0; offset < bytes.length; offset += Instruction.BYTES) {
      for (Insn part : lowering.next(offset)) {
        parts.add(part);
        offsets.add(offset);
      }
    }
    MachineCode code =
        new MachineCode(
            parts.toArray(Insn[]::new), offsets.add(bytes.length).build().toArray(), address);
    new A64Idioms(code, words).mark();
    if (wideReferences) {
      new ColoredPointers(code, words).mark();
    }
    new A64Pointers(code, words, !wideReferences).mark();
    new Barriers(code).mark();
    return Optional.of(code);
  }

  /** None is known to. */
  @Override
  public boolean skidsOntoCounters(String processor) {
    return false;
  }

  @Override
  public String text(byte[] bytes, long address, int offset) {
    return encodings.decode(CodeWords.bufferOf(bytes).getInt(offset), address + offset).toString();
  }
}
