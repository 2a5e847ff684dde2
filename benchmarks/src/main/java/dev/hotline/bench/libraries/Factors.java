package dev.hotline.bench.libraries;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads the constant factors of multiplications from a listing's text, and so owes nothing to the
 * analysis that it checks. x86 has a factor in the instruction. arm64 builds it in a register.
 */
final class Factors {
  private static final Pattern ROW = Pattern.compile(" : +\\p{XDigit}+: +(\\S+) *([^;]*?) *;");
  private static final Pattern HEX = Pattern.compile("0x(\\p{XDigit}{1,8})(, lsl #16)?$");
  private static final Pattern JUMP = Pattern.compile("b|bl|blr|br|ret");

  // By the number of an arm64 register.
  private final Map<String, Integer> held = new HashMap<>();

  /** Takes every row in turn. Most have no factors. */
  List<Integer> next(String row) {
    Matcher instruction = ROW.matcher(row);
    if (!instruction.find() || JUMP.matcher(instruction.group(1)).matches()) {
      // What follows a gap or a jump is reached from elsewhere.
      held.clear();
      return List.of();
    }
    String mnemonic = instruction.group(1);
    Matcher hex = HEX.matcher(instruction.group(2));
    if (mnemonic.equals("imul")) {
      return hex.find() ? List.of(Integer.parseUnsignedInt(hex.group(1), 16)) : List.of();
    }
    List<String> registers =
        Stream.of(instruction.group(2).split(", "))
            .map(it -> it.replaceFirst("^[wx]", ""))
            .toList();
    List<Integer> factors =
        mnemonic.matches("mul|madd|msub|mneg")
            ? registers.subList(1, 3).stream().filter(held::containsKey).map(held::get).toList()
            : List.of();
    if (!mnemonic.matches("st.*|c?cm[pn]|tst|[ct]bn?z")) {
      Integer before = held.remove(registers.get(0));
      if (mnemonic.equals("ldp")) {
        held.remove(registers.get(1));
      } else if (mnemonic.equals("mov") && hex.find()) {
        held.put(registers.get(0), Integer.parseUnsignedInt(hex.group(1), 16));
      } else if (mnemonic.equals("movk") && before != null && hex.find()) {
        int place = hex.group(2) == null ? 0 : Short.SIZE;
        int half = Integer.parseInt(hex.group(1), 16);
        held.put(registers.get(0), (before & ~(0xffff << place)) | half << place);
      }
    }
    return factors;
  }
}
