package dev.hotline.annotator.attribution;

import dev.hotline.annotator.attribution.machine.InstructionSet;
import dev.hotline.annotator.attribution.x86.X86;
import dev.hotline.annotator.profile.Recording;
import java.util.Optional;

/** The instruction sets that can be decoded. */
public final class InstructionSets {
  private static final InstructionSet X86_64 = new X86();

  private InstructionSets() {}

  /** That of the machine on which a recording was made. */
  public static Optional<InstructionSet> of(Recording recording) {
    return recording.isX86() ? Optional.of(X86_64) : Optional.empty();
  }
}
