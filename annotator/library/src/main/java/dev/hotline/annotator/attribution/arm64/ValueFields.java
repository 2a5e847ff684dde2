package dev.hotline.annotator.attribution.arm64;

import dev.hotline.annotator.attribution.arm64.Operand.Immediate;
import dev.hotline.annotator.attribution.arm64.Operand.Name;
import dev.hotline.annotator.attribution.arm64.Operand.Register;
import dev.hotline.annotator.attribution.arm64.Operand.Shift;
import dev.hotline.annotator.attribution.arm64.Operand.Test;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads constants, shifts and conditions. Numbers after a name give the lowest bit, the count of
 * bits, and for a shift its step.
 */
final class ValueFields {
  static final List<String> EXTENSIONS = words("uxtb uxth uxtw uxtx sxtb sxth sxtw sxtx");

  private static final List<String> SHIFTS = words("lsl lsr asr ror");
  private static final List<String> CONDITIONS =
      words("eq ne cs cc mi pl vs vc hi ls ge lt gt le al nv");
  private static final List<String> BARRIERS =
      words("- oshld oshst osh - nshld nshst nsh - ishld ishst ish - ld st sy");
  private static final List<String> PREFETCHES =
      words("pldl1 pldl2 pldl3 - plil1 plil2 plil3 - pstl1 pstl2 pstl3 -");
  private static final List<String> PATTERNS =
      words("pow2 vl1 vl2 vl3 vl4 vl5 vl6 vl7 vl8 vl16 vl32 vl64 vl128 vl256");

  private ValueFields() {}

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }

  static Field named(String name) {
    String[] parts = name.split(":", -1);
    int[] at = Arrays.stream(parts).skip(1).mapToInt(Integer::parseInt).toArray();
    char source = name.charAt(name.length() - 1);
    return switch (parts[0]) {
      case "hex" -> word -> hex(word.unsigned(at[0], at[1]));
      case "dec" -> word -> decimal(word.unsigned(at[0], at[1]));
      case "signed" -> word -> decimal(word.signed(at[0], at[1]));
      case "lsl" -> word -> shift("lsl", word.unsigned(at[0], at[1]) * at[2]);
      case "shift" -> word -> shift(SHIFTS.get(word.unsigned(22, 2)), word.unsigned(10, 6));
      case "extend" -> ValueFields::extension;
      case "bit" -> word -> decimal(word.unsigned(31, 1) << 5 | word.unsigned(19, 5));
      case "condition" -> word -> new Test(CONDITIONS.get(word.unsigned(12, 4)));
      case "inverted" ->
          word ->
              word.unsigned(13, 3) == 7 ? null : new Test(CONDITIONS.get(word.unsigned(12, 4) ^ 1));
      case "barrier" -> word -> name(BARRIERS, word.unsigned(8, 4), "");
      case "prefetch" ->
          word -> name(PREFETCHES, word.unsigned(1, 4), word.has(0) ? "strm" : "keep");
      case "pattern" -> word -> name(PATTERNS, word.unsigned(5, 5), "");
      case "p" -> word -> new Name("p" + word.unsigned(at[0], at[1]));
      case "p/m", "p/z" -> word -> new Name("p" + word.unsigned(10, 3) + "/" + source);
      case "high/m" -> word -> new Name("p" + word.unsigned(16, 4) + "/m");
      case "n=m" -> word -> onlyIf(word.register('n') == word.register('m'), Operand.NONE);
      case "d!=m" -> word -> onlyIf(word.register('d') != word.register('m'), Operand.NONE);
      case "first" -> word -> onlyIf(word.shiftCode('k') == 1 << word.size('i'), Operand.NONE);
      case "unshifted.j" -> word -> onlyIf(leftBy(word, source) == 0, Operand.NONE);
      case "leftBy.j", "leftBy.k" -> word -> decimal(leftBy(word, source));
      case "rightBy.j", "rightBy.k" ->
          word -> decimal((Byte.SIZE << word.size(source)) - leftBy(word, source));
      default -> bitField(name);
    };
  }

  /** One instruction does all shifts by a constant, and moves fields of bits. */
  private static Field bitField(String name) {
    return switch (name) {
      case "right" -> word -> onlyIf(top(word) == word.width() - 1, decimal(turn(word)));
      case "left" ->
          word -> onlyIf(top(word) + 1 == turn(word), decimal(word.width() - turn(word)));
      case "insertAt" -> word -> onlyIf(top(word) < turn(word), decimal(word.width() - turn(word)));
      case "insertWidth" -> word -> decimal(top(word) + 1);
      case "extractWidth" -> word -> decimal(top(word) + 1 - turn(word));
      default -> PackedFields.named(name);
    };
  }

  private static int top(Word word) {
    return word.unsigned(10, 6);
  }

  private static int turn(Word word) {
    return word.unsigned(16, 6);
  }

  private static int leftBy(Word word, char source) {
    return word.shiftCode(source) - (Byte.SIZE << word.size(source));
  }

  static @Nullable Operand onlyIf(boolean fits, Operand operand) {
    return fits ? operand : null;
  }

  static Immediate hex(long value) {
    return new Immediate(value, true);
  }

  static Immediate decimal(long value) {
    return new Immediate(value, false);
  }

  private static @Nullable Name name(List<String> names, int index, String suffix) {
    return index >= names.size() || names.get(index).equals("-")
        ? null
        : new Name(names.get(index) + suffix);
  }

  private static Operand shift(String kind, int amount) {
    return amount == 0 && kind.equals("lsl") ? Operand.NONE : new Shift(kind, amount, true);
  }

  /** Beside the stack pointer, an extension that changes nothing is written as a shift. */
  private static Operand extension(Word word) {
    int option = word.unsigned(13, 3);
    int amount = word.unsigned(10, 3);
    boolean stack =
        word.register('n') == Register.ZERO
            || (word.register('d') == Register.ZERO && !word.has(29));
    return stack && option == (word.has(31) ? 3 : 2)
        ? shift("lsl", amount)
        : new Shift(EXTENSIONS.get(option), amount, amount != 0);
  }
}
