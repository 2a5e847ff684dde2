package dev.hotline.cli.damage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HexFormat;
import java.util.List;
import java.util.Random;

/** The ways in which the tests spoil bytes and text. */
final class Damage {
  /** Texts that mean something to a parser. None is a path that leads out of a test's directory. */
  static final List<String> WORDS =
      List.of(
          "",
          " ",
          ".",
          "..",
          "a..b",
          "a.",
          ".a",
          "$",
          "a$",
          "$$Lambda",
          "a/",
          "a\\",
          "\0",
          "\n",
          "\r",
          ",",
          ",,",
          "=",
          ":",
          "::",
          ";",
          "*",
          "*/",
          "?",
          "[",
          "[a-",
          "[z-a]",
          "[]",
          "(",
          ")",
          "()",
          "(L)V",
          "([)[",
          "{",
          "}",
          "\"",
          "'",
          "%",
          "%s",
          "%u",
          "%u0000",
          "$1",
          "-",
          "+",
          "#",
          "<init>",
          "é",
          "\uD83D\uDE00",
          "\uFEFF",
          "0",
          "1",
          "-1",
          "1.",
          "1e9",
          "NaN",
          "65536",
          "999999999",
          "2147483647",
          "2147483648",
          "999999999999999999",
          "9223372036854775808",
          "999999999999h",
          "0s",
          "file:",
          "jar:file:a.jar!/",
          "jrt:/java.base",
          "true",
          "null",
          "cpu",
          "wall",
          "alloc",
          "lock",
          "jfr",
          "timer",
          "ctimer",
          "hot",
          "amd64");

  // The edges of an int and a long, in seven bits a byte and at a fixed width.
  private static final List<String> NUMBERS =
      List.of(
          "00",
          "01",
          "7f",
          "ff7f",
          "ffff03",
          "ffffff7f",
          "feffffff07",
          "ffffffff07",
          "ffffffff0f",
          "ffffffffffff7f",
          "feffffffffffffff7f",
          "ffffffffffffffffff01",
          "ffff",
          "7fffffff",
          "80000000",
          "fffffffa",
          "00000000");

  private Damage() {}

  static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Changes a few bytes in a range, and no length. */
  static void overwrite(byte[] bytes, int from, int to, Random random) {
    if (from >= to) {
      return;
    }
    int at = random.nextInt(from, to);
    switch (random.nextInt(5)) {
      case 0 -> bytes[at] = (byte) random.nextInt();
      case 1 -> bytes[at] = (byte) (bytes[at] ^ 1 << random.nextInt(8));
      case 2 -> bytes[at] = (byte) (bytes[at] + random.nextInt(-3, 4));
      case 3 -> bytes[at] = bytes[random.nextInt(from, to)];
      default -> {
        byte[] number = number(random);
        System.arraycopy(number, 0, bytes, at, Math.min(number.length, to - at));
      }
    }
  }

  /** Puts an extreme number in the place of one byte. */
  static byte[] widen(byte[] bytes, Random random) {
    int at = random.nextInt(bytes.length);
    String text = new String(bytes, ISO_8859_1);
    return (text.substring(0, at) + new String(number(random), ISO_8859_1) + text.substring(at + 1))
        .getBytes(ISO_8859_1);
  }

  private static byte[] number(Random random) {
    return HexFormat.of().parseHex(pick(NUMBERS, random));
  }

  /** Replaces, drops or repeats a few pieces of a text, or cuts it short. */
  static String edit(String text, Random random) {
    StringBuilder edited = new StringBuilder(text);
    for (int blows = random.nextInt(1, 4); blows > 0; blows--) {
      int from = random.nextInt(edited.length() + 1);
      int to = Math.min(edited.length(), from + random.nextInt(1 << random.nextInt(1, 6)));
      switch (random.nextInt(12)) {
        case 0 -> edited.setLength(from);
        case 1, 2 -> edited.delete(from, to);
        case 3, 4 -> edited.insert(random.nextInt(edited.length() + 1), edited.substring(from, to));
        // Long enough to overflow the stack of a regular expression that recurses.
        case 5 -> edited.insert(from, edited.substring(from, Math.min(to, from + 4)).repeat(4000));
        default -> edited.replace(from, Math.min(to, from + 2), pick(WORDS, random));
      }
    }
    return edited.toString();
  }
}
