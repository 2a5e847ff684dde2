package dev.hotline.annotator.attribution;

import dev.hotline.annotator.attribution.arm64.A64;
import dev.hotline.annotator.attribution.machine.InstructionSet;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.tree.ObjectLayout;
import dev.hotline.annotator.attribution.x86.X86;
import dev.hotline.annotator.profile.Architecture;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.format.CompiledCode;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The instruction sets that can be decoded. */
public final class InstructionSets {
  // Each is made when first needed, since it builds tables.
  private static final Map<Architecture, InstructionSet> MADE = new ConcurrentHashMap<>();

  private InstructionSets() {}

  /** That of the machine on which a recording was made. */
  static Optional<InstructionSet> of(Recording recording) {
    return recording.architecture().map(it -> MADE.computeIfAbsent(it, InstructionSets::make));
  }

  private static InstructionSet make(Architecture architecture) {
    return switch (architecture) {
      case X86_64 -> new X86();
      case ARM64 -> new A64();
    };
  }

  /** Nothing, for another machine's code or for bytes that are no instructions. */
  public static Optional<MachineCode> decode(Recording recording, CompiledCode code) {
    boolean wide = ObjectLayout.hasWideReferences(recording.run());
    return of(recording)
        .flatMap(set -> set.decode(code.bytes(), code.address(), recording.stubs(), wide));
  }
}
