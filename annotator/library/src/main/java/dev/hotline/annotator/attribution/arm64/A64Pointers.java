package dev.hotline.annotator.attribution.arm64;

import dev.hotline.annotator.attribution.arm64.Operand.Register;
import dev.hotline.annotator.attribution.machine.Constants;
import dev.hotline.annotator.attribution.machine.ControlFlow;
import dev.hotline.annotator.attribution.machine.DataFlow;
import dev.hotline.annotator.attribution.machine.Insn;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.MemoryAccess;
import dev.hotline.annotator.attribution.machine.MemoryAccess.Area;
import dev.hotline.annotator.attribution.machine.Op;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the arithmetic that only makes addresses. An access can add an index or an offset to its
 * base but not both, and a volatile one neither. So the rest is added before, often outside the
 * loop. In a heap of over 2 GB, compressed references are also shifted.
 */
final class A64Pointers {
  private static final int MAX_SUMS = 3;
  private static final int MAX_OFFSET = 1 << 20;
  private static final int MAX_SCALE = 4;
  private static final int SHIFT = 3;

  private final MachineCode code;
  private final CodeWords words;
  private final boolean compressed;
  private final DataFlow values;

  // What the makers of one address have shown.
  private Area area = Area.NONE;
  private int offset;

  A64Pointers(MachineCode code, CodeWords words, boolean compressed) {
    this.code = code;
    this.words = words;
    this.compressed = compressed;
    this.values = new DataFlow(code, new ControlFlow(code));
  }

  void mark() {
    if (compressed) {
      markEncodings();
    }
    for (int index = 0; index < code.size(); index++) {
      MemoryAccess access = code.insn(index).access();
      if (access.isInHeap() && code.leader(index) == index && code.op(index) != Op.POLL) {
        area = Area.FIELD;
        offset = access.offset();
        follow(values.address(index), 0, false);
        MemoryAccess whole =
            new MemoryAccess(
                access.area() == Area.ELEMENT && values.address(index).length < 2
                    ? Area.ELEMENT
                    : area,
                access.loads(),
                access.stores(),
                access.registers(),
                offset,
                access.width());
        code.redirect(index, code.op(index) == Op.ATOMIC ? Op.ATOMIC : Accesses.kind(whole), whole);
      }
    }
  }

  private Instruction at(int index) {
    return words.at(code, index);
  }

  /**
   * Takes the terms of a sum. Two that vary are an array and an index, and any such sum below them
   * is the program's own.
   */
  private void follow(int[][] terms, int depth, boolean belowIndex) {
    boolean indexed = belowIndex || Stream.of(terms).filter(term -> !isOffset(term)).count() > 1;
    area = indexed && area == Area.FIELD ? Area.ELEMENT : area;
    for (int[] term : terms) {
      if (terms.length > 1 && isOffset(term)) {
        offset += (int) code.insn(term[0]).constant();
      } else if (term.length == 1 && at(term[0]).has(1, Register.STACK)) {
        area = Area.FRAME;
        offset += (int) at(term[0]).immediate(2);
      } else if (depth < MAX_SUMS
          && term.length > 0
          && IntStream.of(term).allMatch(sum -> adds(sum, indexed))) {
        int before = offset;
        for (int sum : term) {
          offset = before + addedBy(sum);
          markPointer(sum);
          follow(values.operands(sum), depth + 1, indexed);
        }
      } else if (terms.length > 1) {
        IntStream.of(term).filter(this::scales).forEach(this::markPointer);
      }
    }
  }

  private boolean isOffset(int[] term) {
    long constant = term.length == 1 ? code.insn(term[0]).constant() : -1;
    return constant >= 0 && constant < MAX_OFFSET && code.op(term[0]) == Op.CONSTANT;
  }

  /** One that adds to its own result is a loop's counter. */
  private boolean adds(int maker, boolean onlyConstant) {
    Instruction it = at(maker);
    boolean constant = it.get(2) instanceof Operand.Immediate;
    return (constant ? it.is("add") || it.is("sub") : it.is("add") && !onlyConstant)
        && it.isWide()
        && code.op(maker) != Op.CONSTANT
        && code.op(maker) != Op.THREAD
        && code.mainPart(maker) == maker
        && values.makers(maker).noneMatch(other -> other == maker);
  }

  private int addedBy(int sum) {
    long constant = code.insn(sum).constant();
    return Constants.isKnown(constant) ? (int) (at(sum).is("sub") ? -constant : constant) : 0;
  }

  /** Whether it is a shift that may only scale an index. */
  private boolean scales(int maker) {
    long by = code.insn(maker).constant();
    return at(maker).isWide() && code.op(maker) == Op.SHIFT_LEFT && by >= 0 && by <= MAX_SCALE;
  }

  private void markPointer(int index) {
    code.define(index, Op.POINTER, code.insn(index).reads());
  }

  /**
   * A reference is loaded as 32 bits and then shifted, whereas an {@code int} is widened first. The
   * program's own shift of a {@code long} to the right can pass for an encoding.
   */
  private void markEncodings() {
    for (int index = 0; index < code.size(); index++) {
      Insn insn = code.insn(index);
      boolean shifts = at(index).is("lsl") || at(index).is("lsr");
      if (shifts
          && at(index).isWide()
          && insn.constant() == SHIFT
          && code.leader(index) == index
          && Stream.of(values.operands(index))
              .flatMapToInt(IntStream::of)
              .allMatch(insn.op() == Op.SHIFT_LEFT ? this::mayBeNarrow : this::mayBeReference)) {
        code.define(index, Op.COPY, insn.reads());
      }
    }
  }

  private boolean mayBeNarrow(int maker) {
    return code.op(maker) == Op.COPY || (!at(maker).isWide() && mayBeReference(maker));
  }

  private boolean mayBeReference(int maker) {
    Op op = code.op(maker);
    return op == Op.SELECT
        || op.role() == Op.Role.CONTROL
        || op.role() == Op.Role.HELPER
        || (op.role() == Op.Role.LOAD && !at(maker).isWide());
  }
}
