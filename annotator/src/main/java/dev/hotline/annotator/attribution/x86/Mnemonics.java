package dev.hotline.annotator.attribution.x86;

import static java.util.Map.entry;

import com.github.icedland.iced.x86.Mnemonic;
import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.attribution.op.Operation;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Sorts mnemonics by their names, which gives the scalar and vector forms of an operation one kind.
 */
public final class Mnemonics {
  private static final String FLOAT = "[SP][SDH]";
  private static final List<Map.Entry<Pattern, Operation>> KINDS =
      List.of(
          floating("V?ADD", Op.ADD),
          floating("V?SUB", Op.SUBTRACT),
          floating("V?MUL", Op.MULTIPLY),
          floating("V?DIV", Op.DIVIDE),
          kind("ADD|ADC|INC|V?PADD.*", Op.ADD),
          kind("SUB|SBB|DEC|V?PSUB.*", Op.SUBTRACT),
          kind("I?MUL|MULX|V?PMUL.*|V?PMADD.*", Op.MULTIPLY),
          kind("I?DIV|FPREM", Op.DIVIDE),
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
          kind("MOV[SZ]X|V?PMOV[SZ]X.*", Op.NARROW),
          kind("XCHG|XADD|CMPXCHG.*|STOS.", Op.STORE),
          kind(
              "CMP|TEST|BT|V?U?COMIS.|V?P?TEST.*|V?PCMP.*|V?CMP" + FLOAT + "|KORTEST.", Op.COMPARE),
          kind("LEA", Op.ADDRESS),
          kind(
              "MOV|MOVSXD|CDQE|V?MOV([DQ]|S[SD]|[AU]P[SD]|DQ[AU].*|LPD)|KMOV.|V?P?MASKMOV.*",
              Op.COPY),
          kind("VP?GATHER.*", Op.LOAD),
          kind("NOP", Op.NOTHING));

  private final Map<Integer, String> names = new HashMap<>();
  private final Map<Integer, Operation> operations = new ConcurrentHashMap<>();

  public Mnemonics() {
    try {
      for (Field constant : Mnemonic.class.getFields()) {
        names.put(constant.getInt(null), constant.getName());
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError("the decoder's mnemonics are not public", e);
    }
  }

  private static Map.Entry<Pattern, Operation> floating(String names, Op op) {
    return entry(Pattern.compile(names + FLOAT), new Operation(op, true));
  }

  private static Map.Entry<Pattern, Operation> kind(String names, Op op) {
    return entry(Pattern.compile(names), Operation.of(op));
  }

  /** Every kind of move is a copy here, since only its operands tell a load from a store. */
  Operation operationOf(int mnemonic) {
    Operation known = operations.get(mnemonic);
    return known != null
        ? known
        : operations.computeIfAbsent(
            mnemonic,
            id ->
                KINDS.stream()
                    .filter(kind -> kind.getKey().matcher(names.getOrDefault(id, "")).matches())
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .orElse(Operation.of(Op.OTHER)));
  }
}
