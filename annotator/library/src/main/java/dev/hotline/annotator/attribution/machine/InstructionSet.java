package dev.hotline.annotator.attribution.machine;

import java.util.Map;
import java.util.Optional;

/** All that there is to know about one kind of processor. Several threads may use it at once. */
public interface InstructionSet {
  /**
   * Nothing, if the bytes are not instructions.
   *
   * @param stubs their names, by address
   * @param wideReferences whether the JVM leaves its references uncompressed
   */
  Optional<MachineCode> decode(
      byte[] bytes, long address, Map<Long, String> stubs, boolean wideReferences);

  /** The instruction at an offset of some code, in the processor's assembly language. */
  String text(byte[] bytes, long address, int offset);

  /**
   * Whether a processor takes interrupts at a loop's counter while the loop waits for something
   * else. Its name may be empty.
   */
  boolean skidsOntoCounters(String processor);
}
