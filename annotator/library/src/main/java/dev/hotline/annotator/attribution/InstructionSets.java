package dev.hotline.annotator.attribution;

import dev.hotline.annotator.attribution.machine.InstructionSet;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.tree.ObjectLayout;
import dev.hotline.annotator.attribution.x86.X86;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.format.CompiledCode;
import java.util.Optional;

/** The instruction sets that can be decoded. */
public final class InstructionSets {
  private static final InstructionSet X86_64 = new X86();

  private InstructionSets() {}

  /** That of the machine on which a recording was made. */
  static Optional<InstructionSet> of(Recording recording) {
    return recording.isX86() ? Optional.of(X86_64) : Optional.empty();
  }

  /** Nothing, for another machine's code or for bytes that are no instructions. */
  public static Optional<MachineCode> decode(Recording recording, CompiledCode code) {
    boolean wide = ObjectLayout.hasWideReferences(recording.run());
    return of(recording)
        .flatMap(set -> set.decode(code.bytes(), code.address(), recording.stubs(), wide));
  }
}
