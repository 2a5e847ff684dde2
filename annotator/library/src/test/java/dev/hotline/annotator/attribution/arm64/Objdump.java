package dev.hotline.annotator.attribution.arm64;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.hotline.annotator.fixture.RawProfile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.format.CompiledCode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Holds the decoder against GNU's disassembler.
 *
 * <p>usage: Objdump PROFILE...
 */
public final class Objdump {
  static final String PROGRAM = "aarch64-linux-gnu-objdump";

  private static final Encodings ENCODINGS = new Encodings();
  private static final long ADDRESS = 0x7000000000L;
  private static final Pattern ROW = Pattern.compile(" *\\p{XDigit}+:\t\\p{XDigit}{8} \t");
  private static final Pattern REAL = Pattern.compile("-?\\d\\.\\d+e[+-]\\d+");

  /**
   * How the two read some words.
   *
   * @param same the count of those for which they print the same
   * @param different both texts of each
   * @param unknown GNU's text of those that only it knows
   */
  record Verdict(int same, List<String> different, List<String> unknown) {}

  private Objdump() {}

  public static void main(String[] profiles) throws Exception {
    System.out.println("| Profile | nmethods | Instructions | Different | Unknown |");
    System.out.println("|---|--:|--:|--:|--:|");
    for (String name : profiles) {
      ByteArrayOutputStream all = new ByteArrayOutputStream();
      int nmethods = 0;
      for (Recording recording : RawProfile.of(Path.of(name)).recordings()) {
        for (CompiledCode code : recording.code().values()) {
          all.writeBytes(instructionsOf(code));
          nmethods++;
        }
      }
      Verdict it = compare(all.toByteArray());
      System.out.printf(
          "| %s | %,d | %,d | %,d | %,d |%n",
          Path.of(name).getFileName(),
          nmethods,
          it.same + it.different.size() + it.unknown.size(),
          it.different.size(),
          it.unknown.size());
      it.different.stream().distinct().forEach(System.err::println);
      it.unknown.stream().distinct().forEach(System.err::println);
    }
  }

  /** Without the data and the zeros that lie among them. */
  static byte[] instructionsOf(CompiledCode code) {
    CodeWords words = new CodeWords(ENCODINGS, code.bytes(), code.address());
    ByteArrayOutputStream kept = new ByteArrayOutputStream();
    for (int at = 0; at < code.bytes().length; at += Instruction.BYTES) {
      if (!words.isData(at) && CodeWords.bufferOf(code.bytes()).getInt(at) != 0) {
        kept.write(code.bytes(), at, Instruction.BYTES);
      }
    }
    return kept.toByteArray();
  }

  static boolean isInstalled() throws InterruptedException {
    try {
      return new ProcessBuilder(PROGRAM, "--version").start().waitFor() == 0;
    } catch (IOException e) {
      return false;
    }
  }

  /** Words that are no instructions for GNU are left out. */
  static Verdict compare(byte[] code) throws IOException, InterruptedException {
    List<String> theirs = disassemble(code);
    ByteBuffer words = CodeWords.bufferOf(code);
    List<String> different = new ArrayList<>();
    List<String> unknown = new ArrayList<>();
    int same = 0;
    for (int at = 0; at < code.length; at += Instruction.BYTES) {
      String expected = theirs.get(at / Instruction.BYTES);
      Instruction ours = ENCODINGS.decode(words.getInt(at), ADDRESS + at);
      if (expected.startsWith(".inst")) {
        continue;
      } else if (!ours.isKnown()) {
        unknown.add(expected);
      } else if (ours.toString().replaceAll(" +", " ").equals(expected)) {
        same++;
      } else {
        different.add("%08x: %s, and not %s".formatted(words.getInt(at), expected, ours));
      }
    }
    return new Verdict(same, different, unknown);
  }

  private static List<String> disassemble(byte[] code) throws IOException, InterruptedException {
    Path file = Files.write(Files.createTempFile("code", ".bin"), code);
    try {
      Process process =
          new ProcessBuilder(
                  PROGRAM, "-Dz", "-bbinary", "-maarch64", "--adjust-vma=" + ADDRESS, "" + file)
              .start();
      String text = new String(process.getInputStream().readAllBytes(), US_ASCII);
      if (process.waitFor() != 0) {
        throw new IOException(PROGRAM + " failed");
      }
      return text.lines().filter(it -> ROW.matcher(it).lookingAt()).map(Objdump::plain).toList();
    } finally {
      Files.delete(file);
    }
  }

  /** Without its comment, and with a real number as Java prints it. */
  private static String plain(String row) {
    String text = ROW.matcher(row).replaceFirst("").split("//")[0].replace('\t', ' ').strip();
    return REAL.matcher(text).replaceAll(real -> "" + Double.parseDouble(real.group()));
  }
}
