package dev.hotline.annotator.attribution.arm64;

import dev.hotline.annotator.attribution.arm64.Operand.Address;
import dev.hotline.annotator.attribution.arm64.Operand.Group;
import dev.hotline.annotator.attribution.arm64.Operand.Register;
import dev.hotline.annotator.attribution.machine.Constants;
import dev.hotline.annotator.attribution.machine.Insn;
import dev.hotline.annotator.attribution.machine.MemoryAccess;
import dev.hotline.annotator.attribution.machine.MemoryAccess.Area;
import dev.hotline.annotator.attribution.machine.Op;
import java.util.List;

/**
 * Lowers a load, a store or an atomic update. HotSpot merges accesses to neighbouring places, so
 * each of a pair is a part.
 *
 * @param heapBase the bit of the register for the heap's base, or 0
 */
record Accesses(Instruction it, Address address, long heapBase) {
  List<Insn> parts() {
    Op op = A64Mnemonics.of(it).op();
    if (moves() && address.base().isGeneral(Register.STACK)) {
      // What is pushed is popped again, and the frame's slots stay where they are.
      return List.of(Insn.of(Op.NOTHING, 0, 0, MemoryAccess.NONE, Constants.NONE));
    } else if (op == Op.ATOMIC) {
      return List.of(atomic());
    }
    Insn first = part(0, op == Op.LOAD);
    if (it.mnemonic().startsWith("stlr")) {
      return List.of(first, Insn.of(Op.FENCE, 0, 0, MemoryAccess.NONE, Constants.NONE));
    } else if (!(it.get(1) instanceof Register)) {
      return List.of(first);
    }
    Insn second = part(1, op == Op.LOAD);
    boolean losesBase = !moves() && (first.writes() & first.access().registers()) != 0;
    return losesBase ? List.of(second, first) : List.of(first, second);
  }

  private boolean moves() {
    return address.mode() == Address.Mode.BEFORE || address.mode() == Address.Mode.AFTER;
  }

  private Insn atomic() {
    long first = A64Registers.bits(it.get(0));
    long second = A64Registers.bits(it.get(1));
    MemoryAccess access = access(0, true, true);
    String name = it.mnemonic();
    if (name.startsWith("cas")) {
      return Insn.of(Op.ATOMIC, first | second, first, access, Constants.NONE);
    }
    // An exclusive access gives its first register the value, or whether it has stored one.
    return name.contains("xr")
        ? Insn.of(Op.ATOMIC, second, first, access, Constants.NONE)
        : Insn.of(
            Op.ATOMIC, first, it.get(1) instanceof Register ? second : 0, access, Constants.NONE);
  }

  private Insn part(int position, boolean loads) {
    long value = A64Registers.bits(it.get(position)) & ~heapBase;
    MemoryAccess access = access(position, loads, !loads);
    Op op = kind(access);
    if (loads) {
      // A poll reads the page whose address the thread holds. A test for null reads 64 bits.
      boolean polls = it.is("ldr") && it.has(0, Register.ZERO) && !it.isWide();
      return Insn.of(polls ? Op.POLL : op, 0, value, access, Constants.NONE);
    }
    return value == 0
        ? Insn.of(op == Op.COPY ? Op.CONSTANT : op, 0, 0, access, 0)
        : Insn.of(op, value, 0, access, Constants.NONE);
  }

  static Op kind(MemoryAccess access) {
    return switch (access.area()) {
      case FIELD -> access.stores() ? Op.STORE : Op.LOAD;
      case ELEMENT -> access.stores() ? Op.STORE_ELEMENT : Op.LOAD_ELEMENT;
      case THREAD -> Op.THREAD;
      case FRAME, NONE -> Op.COPY;
    };
  }

  private MemoryAccess access(int position, boolean loads, boolean stores) {
    long registers = A64Registers.bits(address) & ~heapBase;
    Area area = Long.bitCount(registers) > 1 || moves() ? Area.ELEMENT : Area.FIELD;
    if (address.base().isGeneral(Register.STACK)) {
      area = Area.FRAME;
    } else if (address.base().isGeneral(A64Registers.THREAD)) {
      area = Area.THREAD;
    }
    int width = width();
    int offset =
        switch (address.mode()) {
          case OFFSET, BEFORE -> address.offset();
          case VECTORS -> address.offset() * width;
          case AFTER -> 0;
        };
    return new MemoryAccess(area, loads, stores, registers, offset + position * width, width);
  }

  private int width() {
    String name = it.mnemonic();
    if (it.get(0) instanceof Group group) {
      return it.is("ld1r") ? 1 << group.first().size() : group.count() * group.first().bytes();
    }
    int narrow = name.endsWith("b") ? 1 : name.endsWith("h") ? 2 : name.endsWith("sw") ? 4 : 0;
    return narrow == 0 && it.get(it.operands().size() - 2) instanceof Register last
        ? last.bytes()
        : narrow;
  }
}
