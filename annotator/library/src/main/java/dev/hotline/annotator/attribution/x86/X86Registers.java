package dev.hotline.annotator.attribution.x86;

import com.github.icedland.iced.x86.Register;

/** Gives each register that can hold a Java value a bit, the same for all of its widths. */
final class X86Registers {
  private static final int VECTORS = Integer.SIZE;
  private static final int MASKS = 16;
  private static final long[] BITS = new long[256];

  static {
    for (int register = 1; register <= Register.K7; register++) {
      BITS[register] = bitOf(Register.getFullRegister(register));
    }
  }

  static final long FLAGS = 1L << 24;
  static final long RAX = bit(Register.RAX);
  static final long RDX = bit(Register.RDX);

  /** Those that hold a call's result. */
  static final long RESULTS = RAX | bit(Register.XMM0);

  /** Those that hold a call's arguments, in Java's convention and in C's. */
  static final long ARGUMENTS =
      bit(Register.RDI)
          | bit(Register.RSI)
          | RDX
          | bit(Register.RCX)
          | bit(Register.R8)
          | bit(Register.R9)
          | 0xFFL << VECTORS;

  private X86Registers() {}

  private static long bitOf(int full) {
    if (full == Register.RSP || full == Register.R15) {
      return 0;
    } else if (Register.isGPR64(full)) {
      return 1L << (full - Register.RAX);
    } else if (Register.isZMM(full)) {
      return 1L << (VECTORS + full - Register.ZMM0);
    }
    return Register.isK(full) ? 1L << (MASKS + full - Register.K0) : 0;
  }

  static long bit(int register) {
    return BITS[register];
  }
}
