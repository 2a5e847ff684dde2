package dev.hotline.annotator.attribution.arm64;

import dev.hotline.annotator.attribution.arm64.Operand.Address;
import dev.hotline.annotator.attribution.arm64.Operand.Group;
import dev.hotline.annotator.attribution.arm64.Operand.Register;

/**
 * The roles that HotSpot gives the registers, and a bit for each that can hold a Java value. The
 * bit is the same for all of a register's widths.
 */
final class A64Registers {
  /** A trap's argument, which says what it is for. */
  static final int REQUEST = 1;

  /** No value of the program's lives in these two. The second has a virtual call's cache. */
  static final int SCRATCH = 8;

  static final int CACHE = 9;
  static final int HEAP_BASE = 27;
  static final int THREAD = 28;
  static final int FRAME = 29;
  static final int LINK = 30;

  static final long FLAGS = 1L << Register.ZERO;

  /** Carries a value from one part of an instruction to the next. */
  static final long BETWEEN = 1L << LINK;

  static final long RESULTS = 1L | 1L << Integer.SIZE;
  static final long ARGUMENTS = 0xffL * RESULTS;

  private A64Registers() {}

  /** Those that an operand names. All the predicates have the thread's bit, which is free. */
  static long bits(Operand operand) {
    if (operand instanceof Register it) {
      return switch (it.shape()) {
        case GENERAL ->
            it.number() >= Register.ZERO || it.number() == THREAD ? 0 : 1L << it.number();
        case PREDICATE -> 1L << THREAD;
        default -> 1L << (Integer.SIZE + it.number());
      };
    } else if (operand instanceof Address it) {
      return bits(it.base()) | (it.index() == null ? 0 : bits(it.index()));
    }
    long bits = 0;
    for (int index = 0; operand instanceof Group it && index < it.count(); index++) {
      bits |= bits(it.get(index));
    }
    return bits;
  }
}
