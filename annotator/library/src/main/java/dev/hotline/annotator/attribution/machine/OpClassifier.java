package dev.hotline.annotator.attribution.machine;

/**
 * Tells what an instruction is for by where its operands come from. Work on an object's class, on
 * the thread or on C1's counters is the JVM's own, and is no arithmetic of the program's.
 */
final class OpClassifier {
  // A heap with compressed references mostly lies below this, and the JVM's own data far above.
  private static final int HEAP_BITS = 38;

  private final MachineCode code;
  private final DataFlow values;
  private final int headerBytes;
  private final boolean counts;
  private final int takenOverAt;
  private final Op[] ops;

  private OpClassifier(MachineCode code, DataFlow values, int headerBytes) {
    this.code = code;
    this.values = values;
    this.headerBytes = headerBytes;
    this.counts = code.counts();
    this.takenOverAt = endOfTakeOver(code);
    this.ops = new Op[code.size()];
  }

  /**
   * Code that is entered in the middle of a loop first loads the interpreter's locals from a
   * buffer, which is no object, and then calls a stub to free that. This gives the call, or else 0.
   */
  private static int endOfTakeOver(MachineCode code) {
    for (int index = 0; index < code.size() && code.is(code.leader(0), Op.ENTRY); index++) {
      Op op = code.op(index);
      if (code.leader(index) != code.leader(0) && op.role() == Op.Role.CONTROL) {
        return op == Op.CALL_STUB ? index : 0;
      }
    }
    return 0;
  }

  /** The operation of each instruction. */
  static Op[] of(MachineCode code, DataFlow values, int headerBytes) {
    OpClassifier purposes = new OpClassifier(code, values, headerBytes);
    for (int index = 0; index < code.size(); index++) {
      purposes.ops[index] = code.op(index);
    }
    for (int index = 0; index < code.size(); index++) {
      purposes.ops[index] = purposes.of(index);
    }
    return purposes.ops;
  }

  private Op of(int index) {
    Op op = code.op(index);
    MemoryAccess access = code.insn(index).access();
    if (op.isBranch()) {
      return ofBranch(index);
    } else if (op.role() == Op.Role.CONTROL || op == Op.COPY || op == Op.NOTHING) {
      return op;
    } else if (access.area() == MemoryAccess.Area.THREAD) {
      return Op.THREAD;
    } else if (counts
        && (isAtCounter(index) || (!op.isSlow() && from(values.operands(index), Op.COUNTER)))) {
      return Op.COUNTER;
    } else if (access.stores()) {
      return op;
    } else if (loadsClass(access)) {
      return index < takenOverAt ? op : Op.CLASS;
    } else if (from(values.address(index), Op.CLASS)
        || (from(values.operands(index), Op.CLASS) && !op.isSlow())) {
      return Op.CLASS;
    }
    boolean bumps = op == Op.ADD || op == Op.ADDRESS || op == Op.AND;
    return bumps && from(values.operands(index), Op.THREAD) ? Op.THREAD : op;
  }

  private Op ofBranch(int index) {
    int[][] flags = values.operands(index);
    if (from(flags, Op.COUNTER)) {
      return Op.COUNTER;
    }
    return from(flags, Op.CLASS)
        ? Op.BRANCH_CLASS
        : from(flags, Op.COMPARE_FLOAT) ? Op.BRANCH_FLOAT : code.op(index);
  }

  private boolean loadsClass(MemoryAccess access) {
    // The class ends the header. A compact one is a single word, with the class in its upper half.
    return access.loads()
        && access.area() == MemoryAccess.Area.FIELD
        && access.offset() + access.width() == headerBytes
        && access.width() >= Integer.BYTES
        && (access.offset() == Long.BYTES || headerBytes == Long.BYTES);
  }

  /** A static field has a constant address too, but in the heap. */
  private boolean isAtCounter(int index) {
    for (int[] part : values.address(index)) {
      if (part.length == 1
          && ops[part[0]] == Op.CONSTANT
          && code.insn(part[0]).constant() >>> HEAP_BITS != 0) {
        return true;
      }
    }
    return false;
  }

  /** Whether one of some values is made by such operations alone. */
  private boolean from(int[][] inputs, Op op) {
    for (int[] value : inputs) {
      int made = 0;
      for (int definition : value) {
        made += ops[definition] == op ? 1 : 0;
      }
      if (made > 0 && made == value.length) {
        return true;
      }
    }
    return false;
  }
}
