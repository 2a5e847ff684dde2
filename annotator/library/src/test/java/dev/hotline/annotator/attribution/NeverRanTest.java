package dev.hotline.annotator.attribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What lies behind a trap never ran, and is no answer. */
class NeverRanTest {
  private static final Method RUN = new Method("Two", "run", "(J)J");
  private static final String SOURCE =
      """
      class Two { static long run(long x) {
        if (x != 0)
          return x * x;
        return x * x; } }
      """;

  @TempDir Path directory;

  /**
   * The two arms are alike, and the one record is the trap's, so only the branch tells them apart.
   */
  @ParameterizedTest
  @CsvSource({"74, 3", "75, 4"})
  void theArmThatRanHasTheArithmeticAndTheEpilogue(String toTrap, int line) throws IOException {
    Listing code = trapping(SOURCE, toTrap);

    assertThat(code.matching("test|j")).map(Listing::lineOf).containsOnly(2);
    assertThat(code.matching("imul|ret")).map(Listing::lineOf).containsExactly(line, line);
  }

  @Test
  void aLoopAtTheVeryStartIsNotProvenToRepeat() throws IOException {
    String source =
        "class Two { static long run(long x) {\n do {} while (x == 0);\n return x * x; } }";

    assertThat(trapping(source, "74").matching("imul|ret")).map(Listing::lineOf).containsOnly(3);
  }

  /** Code for a method that begins by comparing its argument with zero, on line 2. */
  private Listing trapping(String text, String toTrap) throws IOException {
    Specimen it = new Specimen();
    Path source = Files.writeString(directory.resolve("Two.java"), text);
    it.classes.addAll(Shapes.compile(source, directory.resolve("out")));
    it.methods.put(RUN, it.lengthOf(RUN));
    it.address = 0x1000;
    // test rsi,rsi; jcc trap; imul rsi,rsi; mov rax,rsi; ret; trap: mov esi,request; call
    it.bytes =
        HexFormat.of().parseHex("4885f6" + toTrap + "08480faff64889f0c3be45ffffffe800100000");
    it.stubs.put(it.address + it.bytes.length + 0x1000, "UncommonTrapBlob");
    it.records.put(it.bytes.length, List.of(new Frame(RUN, 3, 2, FrameKind.C2)));
    return Listing.of(it);
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void aLineThatWasPrunedGetsNothingWhenOnlySafepointsHaveRecords(String compiler) {
    Specimen specimen = SpecimenText.read(compiler, "Guesses");
    Listing whole = Listing.of(specimen);
    List<Long> kept =
        whole.matching("call|test \\[").stream()
            .flatMap(line -> Stream.of(line.address(), whole.from(line, 1).address()))
            .toList();
    assertThat(specimen.records.keySet().removeIf(at -> !kept.contains(specimen.address + at)))
        .isTrue();

    assertThat(Listing.of(specimen).all())
        .map(Listing::lineOf)
        .contains(Shapes.line("Guesses", "Math.max"))
        .doesNotContain(Shapes.line("Guesses", "// never"));
  }
}
