package dev.hotline.annotator.attribution.x86;

import com.github.icedland.iced.x86.Register;

/**
 * Numbers the places where a value can be. Registers come first, so that a set of them is one
 * {@code long}, and then the slots of the stack frame.
 */
final class Locations {
  static final int NONE = -1;
  private static final int VECTORS = 16;
  private static final int MASKS = 48;
  static final int FLAGS = 56;
  static final int SLOTS = 64;

  /** The registers that hold a call's result. */
  static final long RESULTS = bit(Register.RAX) | bit(Register.XMM0);

  /** The registers that hold a call's arguments, in Java's convention and in C's. */
  static final long ARGUMENTS =
      bit(Register.RDI)
          | bit(Register.RSI)
          | bit(Register.RDX)
          | bit(Register.RCX)
          | bit(Register.R8)
          | bit(Register.R9)
          | 0xFFL << VECTORS;

  private Locations() {}

  /** The location of a register of any width, or none for one that never holds a Java value. */
  static int of(int register) {
    int full = Register.getFullRegister(register);
    if (full == Register.RSP || full == Register.R15) {
      return NONE;
    } else if (Register.isGPR64(full)) {
      return full - Register.RAX;
    } else if (Register.isZMM(full)) {
      return VECTORS + full - Register.ZMM0;
    }
    return Register.isK(full) ? MASKS + full - Register.K0 : NONE;
  }

  static long bit(int register) {
    int location = of(register);
    return location == NONE ? 0 : 1L << location;
  }
}
