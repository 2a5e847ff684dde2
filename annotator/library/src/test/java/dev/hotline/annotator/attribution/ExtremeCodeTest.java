package dev.hotline.annotator.attribution;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.profile.Placement;
import dev.hotline.annotator.profile.Progress;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Made-up code at the limits of size and depth, which a walk has to survive. */
class ExtremeCodeTest {
  private static final Method RUN = new Method("Big", "run", "(J)J");
  private static final String IMUL = "480fafc0";
  private static final String XOR = "4831d8";
  private static final String RET = "c3";

  @TempDir Path directory;

  /** The body begins on line 2. The one record, before the return, names the last operation. */
  private Specimen specimen(String members, String body, int length, int line, String hex)
      throws IOException {
    String source = "class Big { " + members + " static long run(long x) {\n" + body + "}}";
    Specimen it = new Specimen();
    it.classes.addAll(
        Shapes.compile(
            Files.writeString(directory.resolve("Big.java"), source), directory.resolve("out")));
    it.methods.put(RUN, length);
    it.address = 0x10000;
    it.bytes = HexFormat.of().parseHex(hex + RET);
    it.records.put(it.bytes.length - 1, List.of(new Frame(RUN, length - 2, line, FrameKind.C2)));
    return it;
  }

  private static void sampleEvery(int bytes, Specimen it) {
    for (int offset = bytes; offset < it.bytes.length; offset += bytes) {
      it.hits.add(new Specimen.Hit(3, offset, it.records.get(it.bytes.length - 1)));
    }
  }

  @Test
  void aChainAsLongAsTheJitWillCompileGetsEveryLine() throws IOException {
    int steps = 2000;
    String body = "x = x * x;\n".repeat(steps - 1) + "return x * x;";
    Specimen it = specimen("", body, 4 * steps, steps + 1, IMUL.repeat(steps));
    sampleEvery(4, it);

    assertThat(PlacingTest.byLine(Attribution.apply(it.profile(), Progress.NONE)))
        .hasSize(steps)
        .allSatisfy((line, count) -> assertThat(count).isEqualTo(3));
  }

  @Test
  void aChainLongerThanAnyWalkGetsTheSameLinesInAnyOrder() throws IOException {
    int steps = 300;
    String body = "x = x * x ^ k;\n".repeat(steps - 1) + "return x * x ^ k;";
    Specimen it =
        specimen("static long k;", body, 8 * steps, steps + 1, (IMUL + XOR).repeat(steps));
    List<Integer> order = new ArrayList<>(IntStream.range(0, 2 * steps).boxed().toList());
    var forwards = PlacingTest.labels(it, order);
    Collections.reverse(order);

    assertThat(PlacingTest.labels(it, order)).isEqualTo(forwards);
    assertThat(forwards.get(0)).contains("run:2@");
  }

  @Test
  void aLongChainOfConversions() throws IOException {
    int steps = 15_000;
    String body = "x = (int) x;\n".repeat(steps) + "return x * x;";
    Specimen it = specimen("", body, 4 * steps + 4, steps + 2, IMUL);
    sampleEvery(4, it);

    assertThat(Attribution.apply(it.profile(), Progress.NONE).samples())
        .singleElement()
        .matches(sample -> sample.placement() == Placement.EXACT);
  }

  @Test
  void thousandsOfJumpsToOnePlace() throws IOException {
    int cases = 5000;
    ByteBuffer code = ByteBuffer.allocate(2 + 9 * cases).order(ByteOrder.LITTLE_ENDIAN);
    code.put(HexFormat.of().parseHex("ffe1"));
    for (int left = cases - 1; left >= 0; left--) {
      code.put(HexFormat.of().parseHex(IMUL + "e9")).putInt(9 * left);
    }
    Specimen it =
        specimen("", "return x * x;", 4, 2, HexFormat.of().formatHex(code.array()) + IMUL);
    sampleEvery(3, it);
    it.hits.add(new Specimen.Hit(1234, code.capacity(), it.records.get(it.bytes.length - 1)));

    FallbackTest.assertNothingLost(it.profile());
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void valuesThatPassThroughEachOtherInManyWays() throws IOException {
    String cases =
        IntStream.range(0, 16)
            .mapToObj(
                n -> "case " + n + (n % 2 == 0 ? ": x = y; break; " : ": y = (int) x; break; "))
            .collect(joining());
    String body = "for (int y = 0, k = 17; k > 0; k--) switch (k) { " + cases + "}\nreturn x * x;";
    Specimen it = specimen("", body, 0, 3, IMUL + IMUL);
    int length = it.lengthOf(RUN);
    it.methods.put(RUN, length);
    it.records.put(8, List.of(new Frame(RUN, length - 2, 3, FrameKind.C2)));

    assertThat(Listing.of(it).matching("imul")).map(Listing::lineOf).contains(3);
  }

  @Test
  void aRecursiveCalleeWhoseClassIsMissing() throws IOException {
    String members = "static long k; static class Gone { static void f() {} }";
    Specimen it = specimen(members, "Gone.f(); return x * k;", 9, 2, IMUL + IMUL);
    it.classes.removeIf(type -> type.name().equals("Big$Gone"));
    Method gone = new Method("Big$Gone", "f", "()V");
    Frame call = new Frame(RUN, 0, 2, FrameKind.C2);
    Frame inlined = new Frame(gone, 0, Frame.NO_LINE, FrameKind.INLINED);
    it.records.put(0, List.of(call, inlined));
    it.hits.add(new Specimen.Hit(1, 0, List.of(call, inlined, inlined)));

    assertThat(Listing.of(it).matching("imul")).hasSize(2).allMatch(l -> Listing.lineOf(l) == 2);
  }
}
