package dev.hotline.format;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.format.Run.Fact;
import dev.hotline.jfr.Unpacker;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A file of each format version, which every later release has to read whole. Never remake one. */
class ReleasedFormatsTest {
  private static final Method SUM = new Method("a.Loop", "sum", "(I)I");

  @TempDir Path directory;

  private List<Block> read(String fixture) throws IOException {
    Path file = directory.resolve("fixture.hotline");
    try (InputStream in = getClass().getResourceAsStream(fixture)) {
      Files.write(
          file,
          HexFormat.of().parseHex(new String(in.readAllBytes(), US_ASCII).replaceAll("\\s", "")));
    }
    List<Block> blocks = new ArrayList<>();
    assertThat(ProfileReader.read(file, id -> new Unpacker(blocks::add)))
        .as("bytes left unread")
        .isZero();
    return blocks;
  }

  @Test
  void version1() throws IOException {
    List<Block> blocks = read("version-1.hex");
    assertThat(blocks).hasSize(11);

    Run run = (Run) blocks.get(0);
    assertThat(run.text(Fact.ENGINE)).isEqualTo("cpu-clock");
    assertThat(run.number(Fact.INTERVAL_NANOS)).isEqualTo(1_000_000);
    assertThat(Blocks.describe(blocks.get(1)))
        .isEqualTo("[a.Loop, Loop.java, SMAP, file:/app.jar, 77, [peek]]");
    assertThat(Blocks.describe(blocks.get(2))).isEqualTo("[a.Loop, [1, 2, 3]]");

    CompiledCode code = (CompiledCode) blocks.get(3);
    assertThat(List.of(code.id(), code.address(), code.method())).containsExactly(5L, 0x7f00L, SUM);
    assertThat(code.bytes()).containsExactly(0x01, 0xd0, 0xc3);
    DebugRecords records = code.records();
    assertThat(records.offset(0)).isEqualTo(2);
    assertThat(records.scopes().frame(records.scope(0)))
        .isEqualTo(new Frame(SUM, 9, 5, FrameKind.JAVA));
    assertThat(records.bytecodeLength(SUM)).isEqualTo(21);
    assertThat(((Stubs) blocks.get(4)).names()).isEqualTo(Map.of(0x6000L, "jint_arraycopy"));

    assertThat(Blocks.describe(blocks.get(5)))
        .isEqualTo("[[2, cpu, main, [[a.Loop.sum(I)I, 9, 5, C2]], 32514, 5, 2, 2]]");

    Counts counts = (Counts) blocks.get(6);
    MethodCounts counted = counts.methods().get(0);
    assertThat(List.of(counted.id(), counted.method(), counted.sinceNanos(), counted.invocations()))
        .containsExactly(3, SUM, 40L, 4L);
    assertThat(counted.lines()).isEqualTo(Map.of(5, 5_000_000_000L));
    assertThat(counts.skipped()).isEqualTo(Map.of("a.Big", "too big"));
    assertThat(Blocks.describe(blocks.get(7))).isEqualTo("[900, 800, 1, 30, true]");
  }

  @Test
  void version1HasItsFactsByName() throws IOException {
    Run run = (Run) read("version-1.hex").get(8);
    String[] names =
        """
        ENGINE EVENT INTERVAL_NANOS EVENT_COUNT USER_ONLY PASSED_OVER WARNING NO_CODE COUNTED
        WHY_COARSE SETTLED_NANOS REPEAT SERIES CUT_SHORT DIRECTIVES PID START_MILLIS MAIN_CLASS
        MAIN_SOURCE WORKING_DIRECTORY JAVA_HOME JAVA_VERSION JVM_NAME JVM_FLAGS OS ARCH CPU"""
            .split("\\s");

    for (int i = 0; i < names.length; i++) {
      assertThat(run.number(Fact.valueOf(names[i]))).as(names[i]).isEqualTo(i + 1);
    }
  }

  @Test
  void version1HasItsEventsAndKindsByNumber() throws IOException {
    Window window = (Window) read("version-1.hex").get(9);

    assertThat(window.sums())
        .extracting(sum -> sum.event() + " " + sum.code())
        .containsExactly("cpu -6", "wall -6", "alloc 0", "lock 0");
    assertThat(window.stacks().frames())
        .extracting(frame -> frame.kind().name())
        .containsExactly("KERNEL", "NATIVE", "INLINED", "C2", "C1", "INTERPRETED", "JAVA");
  }

  @Test
  void version1HasTheJitsWork() throws IOException {
    Method callee = new Method("a.Loop", "abs", "(I)I");
    Frame trap = new Frame(SUM, 9, 5, FrameKind.JAVA);

    assertThat(read("version-1.hex").get(10))
        .usingRecursiveComparison()
        .isEqualTo(
            new JitLog(
                Map.of("MaxInlineSize", 35.0),
                List.of(new Compilation(7, SUM, "c2", 4, true, 1000)),
                List.of(new InlineDecision(7, SUM, 9, callee, false, "too big")),
                List.of(new Deoptimization(7, trap, "unstable_if", "reinterpret", 2))));
  }

  @Test
  void version2HasChunksWhoseSamplesLeadToCopiedCode() throws IOException {
    List<Block> blocks = read("version-2.hex");
    assertThat(blocks).hasSize(8);

    CompiledCode code = (CompiledCode) blocks.get(1);
    assertThat(code.method()).isEqualTo(new Method("Loop", "sum", "(J)J"));
    assertThat(code.records().bytecodeLength(code.method())).isEqualTo(22);
    assertThat(code.records().scopes().frames())
        .filteredOn(frame -> frame.kind() == FrameKind.INLINED)
        .extracting(frame -> frame.method().name() + ":" + frame.line())
        .containsOnly("mix:15");

    Window window = (Window) blocks.get(5);
    assertThat(window.samples()).isEqualTo(18);
    assertThat(window.sums())
        .filteredOn(sum -> sum.code() == code.id())
        .isNotEmpty()
        .allSatisfy(
            sum -> {
              assertThat(sum.thread()).isEqualTo("main");
              assertThat(sum.address() - code.address()).isBetween(0L, (long) code.bytes().length);
              assertThat(window.stacks().frame(window.stacks().physical(sum.stack())).method())
                  .isEqualTo(code.method());
            });
  }
}
