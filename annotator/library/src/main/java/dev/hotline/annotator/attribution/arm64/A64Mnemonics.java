package dev.hotline.annotator.attribution.arm64;

import dev.hotline.annotator.attribution.arm64.Operand.Register;
import dev.hotline.annotator.attribution.machine.Op;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Sorts mnemonics by their names, which gives the scalar and vector forms of an operation one kind.
 * Where an instruction has two parts, this is the kind of the second.
 */
final class A64Mnemonics {
  private static final List<Map.Entry<Pattern, Op>> KINDS =
      List.of(
          kind("(cas|swp|(ld|st)(add|clr|eor|set)|lda?xr|stl?xr).*", Op.ATOMIC),
          kind("prfu?m|isb|sb|yield|pac.*|aut.*|xpaclri|msr|mrs", Op.NOTHING),
          kind("ld.*", Op.LOAD),
          kind("st.*", Op.STORE),
          kind("d[ms]b", Op.ORDERING),
          kind("nop", Op.PADDING),
          kind("[fsu]?mov|movi|mvni|sxtw|dup", Op.COPY),
          kind("mov[nz]|adrp?|ptrue|pfalse|index", Op.CONSTANT),
          kind("c?cm[pn]|tst|ptest", Op.COMPARE),
          kind("fc?cmpe?", Op.COMPARE_FLOAT),
          kind("fadd[apv]?", Op.FLOAT_ADD),
          kind("fsub|fabd", Op.FLOAT_SUBTRACT),
          kind("fn?mul", Op.FLOAT_MULTIPLY),
          kind("fdiv", Op.FLOAT_DIVIDE),
          kind("fsqrt", Op.SQUARE_ROOT),
          kind("fn?m(add?|su?b|l[as])", Op.MULTIPLY_ADD),
          kind("([su]q?)?add.*|adcs?|inc.|[su]?madd.?|[su]?mla.*|[su]sra", Op.ADD),
          kind("([su]q?)?sub.*|sbcs?|[su]?msub.?|mls", Op.SUBTRACT),
          kind("[su]?mul.*", Op.MULTIPLY),
          kind("[su]div", Op.DIVIDE),
          kind("f?negs?|ngcs?|[su]?mneg.?", Op.NEGATE),
          kind("and[sv]?|bics?|bfc|ubfx", Op.AND),
          kind("or[rnv]|bfi|bfxil|movk", Op.OR),
          kind("eo[rn].?|mvn|not|bcax", Op.XOR),
          kind("lsl|[su]?shl|sli|[su]bfiz", Op.SHIFT_LEFT),
          kind("[al]sr|[su]shr|sri|sbfx", Op.SHIFT_RIGHT),
          kind("ror|extr", Op.ROTATE),
          kind("cl[sz]|cnt|rbit|rev.*", Op.BITS),
          kind(
              "f?c?sel|cs(et|inc|inv|neg)m?|cin[cv]|cneg|[fsu](max|min).*|f?abs|bsl|bi[tf]",
              Op.SELECT),
          kind("fcvt.*|[su]cvtf|frint.", Op.CONVERT),
          kind("[su]xt[bhl]2?|xtn2?|[su]unpk..", Op.NARROW));

  private static final Pattern PRODUCTS = Pattern.compile("[su]?m(add|sub|neg|l[as])l?2?");
  private static final Pattern ACCUMULATES =
      Pattern.compile(
          "movk|inc.|bf(c|i|xil)|[fsu]?n?ml[as].*|fn?m(ad|sb)|bsl|bi[tf]|s[lr]i|[su]sra|(xtn|fcvtn|shrn)2");
  private static final Set<String> READS_CARRY =
      Set.of("adc", "adcs", "sbc", "sbcs", "ngc", "ngcs");
  private static final Set<String> SETS_FLAGS =
      Set.of("adds", "subs", "ands", "bics", "negs", "adcs", "sbcs", "ngcs");
  private static final Map<String, Traits> KNOWN = new ConcurrentHashMap<>();

  /** What a mnemonic says, whatever its operands are. */
  record Traits(
      Op op, boolean multiplies, boolean accumulates, boolean readsCarry, boolean setsFlags) {}

  private A64Mnemonics() {}

  private static Map.Entry<Pattern, Op> kind(String names, Op op) {
    return Map.entry(Pattern.compile(names), op);
  }

  static Traits of(Instruction it) {
    return KNOWN.computeIfAbsent(it.mnemonic(), A64Mnemonics::named);
  }

  private static Traits named(String name) {
    Op op =
        KINDS.stream()
            .filter(kind -> kind.getKey().matcher(name).matches())
            .map(Map.Entry::getValue)
            .findFirst()
            .orElse(Op.OTHER);
    boolean compares = op == Op.COMPARE || op == Op.COMPARE_FLOAT;
    return new Traits(
        op,
        PRODUCTS.matcher(name).matches(),
        ACCUMULATES.matcher(name).matches(),
        READS_CARRY.contains(name),
        compares || SETS_FLAGS.contains(name) || name.matches("while..|cmp.."));
  }

  /** Whether an instruction's first operand is a register that it gives a value. */
  static boolean writesFirst(Instruction it) {
    Op op = of(it).op();
    return it.get(0) instanceof Register
        && !(it.last() instanceof Operand.Target && op == Op.OTHER)
        && op != Op.COMPARE
        && op != Op.COMPARE_FLOAT
        && op != Op.STORE;
  }
}
