package dev.hotline.annotator.attribution.x86;

import static java.util.Map.entry;

import com.github.icedland.iced.x86.Mnemonic;
import dev.hotline.annotator.attribution.machine.Op;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sorts mnemonics by their names, which gives the scalar and vector forms of an operation one kind.
 */
final class X86Mnemonics {
  private static final String FLOAT = "[SP][SDH]";
  private static final List<Map.Entry<Pattern, Op>> KINDS =
      List.of(
          kind("MOV|MOVSXD|CDQE|V?MOV([DQ]|S[SD]|[AU]P[SD]|DQ[AU].*|LPD)|KMOV.", Op.COPY),
          kind("V?P?MASKMOV.*|VP?BROADCAST.*|VP?GATHER.*", Op.COPY),
          kind("CMP|TEST|BT|V?PTEST|VTEST..|KORTEST.|KTEST.", Op.COMPARE),
          kind("V?U?COMIS.", Op.COMPARE_FLOAT),
          kind("LEA", Op.ADDRESS),
          kind("NOP", Op.PADDING),
          kind("PREFETCH.*|VZEROUPPER|PUSH.*|POP|POPFQ|CDQ|CQO", Op.NOTHING),
          kind("V?ADD" + FLOAT, Op.FLOAT_ADD),
          kind("V?SUB" + FLOAT, Op.FLOAT_SUBTRACT),
          kind("V?MUL" + FLOAT, Op.FLOAT_MULTIPLY),
          kind("V?DIV" + FLOAT + "|FPREM", Op.FLOAT_DIVIDE),
          kind("ADD|ADC|INC|V?PADD.*", Op.ADD),
          kind("SUB|SBB|DEC|V?PSUB.*", Op.SUBTRACT),
          kind("I?MUL|MULX|V?PMUL.*|V?PMADD.*", Op.MULTIPLY),
          kind("I?DIV", Op.DIVIDE),
          kind("NEG", Op.NEGATE),
          kind("ANDN?|BLS.*|BZHI|V?PAND.*|V?ANDN?P[SD]", Op.AND),
          kind("OR|V?POR.?|V?ORP[SD]", Op.OR),
          kind("XOR|NOT|V?PXOR.?|V?XORP[SD]", Op.XOR),
          kind("S[HA]LX?|V?PSLLV?[WDQ]", Op.SHIFT_LEFT),
          kind("S[HA]RX?|V?PSR[LA]V?[WDQ]", Op.SHIFT_RIGHT),
          kind("RO[LR]X?|SH[LR]D|VPRO[LR].*", Op.ROTATE),
          kind("V?POPCNT.?|V?P?[LT]ZCNT.?|BS[FR]|BSWAP|PEXT|PDEP", Op.BITS),
          kind("V?SQRT" + FLOAT, Op.SQUARE_ROOT),
          kind("VFN?M(ADD|SUB).*", Op.MULTIPLY_ADD),
          kind("CMOV.*|SET.*|V?P?(MIN|MAX|BLEND|ABS).*", Op.SELECT),
          kind("V?CVT.*|V?ROUND.*|VRNDSCALE.*", Op.CONVERT),
          kind("MOV[SZ]X|V?PMOV[SZ]X.*", Op.NARROW));

  private final Field[] names;

  // Threads may race for an entry, and all write the same.
  private final @Nullable Op[] ops;

  X86Mnemonics() {
    Field[] constants = Mnemonic.class.getFields();
    this.names = new Field[constants.length];
    this.ops = new Op[constants.length];
    try {
      for (Field constant : constants) {
        names[constant.getInt(null)] = constant;
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError("the decoder's mnemonics are not public", e);
    }
  }

  private static Map.Entry<Pattern, Op> kind(String names, Op op) {
    return entry(Pattern.compile(names), op);
  }

  /** Every kind of move is a copy here, since only its operands tell a load from a store. */
  Op of(int mnemonic) {
    Op op = ops[mnemonic];
    if (op == null) {
      op = named(names[mnemonic].getName());
      ops[mnemonic] = op;
    }
    return op;
  }

  private static Op named(String name) {
    for (Map.Entry<Pattern, Op> kind : KINDS) {
      if (kind.getKey().matcher(name).matches()) {
        return kind.getValue();
      }
    }
    return Op.OTHER;
  }
}
