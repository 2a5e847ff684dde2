package dev.hotline.cli.damage;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.cli.fixture.Workspace;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Event;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The limits of {@code docs/reference/limits.md}. */
class LimitsTest extends InWorkspace {
  private static final int UNKNOWN_TYPE = 99;

  private Trial trial;
  private Path input;

  @BeforeEach
  void record() throws IOException {
    trial = new Trial(project);
    new Recorded().add(900, "A.f:1").writeTo(project.path(Trial.WHOLE));
    input = Files.copy(project.path(Trial.WHOLE), project.path(Trial.INPUT));
  }

  @AfterEach
  void nothingBroke() {
    trial.assertNoFault();
  }

  private Outcome annotate(String... options) {
    return trial.run("a limit", ("annotate input " + String.join(" ", options)).split(" +"));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void block(int over) throws IOException {
    int length = (64 << 20) + over;
    CRC32 crc = new CRC32();
    crc.update(new byte[length]);
    Files.write(input, Blocks.header(UNKNOWN_TYPE, 1, length, (int) crc.getValue()), APPEND);
    try (RandomAccessFile sparse = new RandomAccessFile(input.toFile(), "rw")) {
      sparse.setLength(sparse.length() + length);
    }

    assertThat(annotate().err().contains("damaged")).isEqualTo(over > 0);
  }

  @Test
  void headersThatEachClaimAllThatFollowsAreNotEachBelieved() throws IOException {
    ByteBuffer headers = ByteBuffer.allocate(20_000 * Blocks.HEADER_BYTES);
    while (headers.hasRemaining()) {
      headers.put(Blocks.header(0, 1, headers.remaining() - Blocks.HEADER_BYTES, 1));
    }
    Files.write(input, headers.array(), APPEND);

    assertThat(annotate().err()).contains(headers.capacity() + " bytes of it are left out");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void sourceMap(int over) throws IOException {
    String smap = "x".repeat((4 << 20) + over);
    new Recorded().block(new ClassInfo("A", "A.kt", smap, "", 1, Set.of())).writeTo(input);
    Outcome outcome = annotate();

    assertThat(outcome.out()).contains(over > 0 ? "A.java" : "A.kt");
    assertThat(outcome.err().contains("damaged")).isEqualTo(over > 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void linesOfASource(String end) throws IOException {
    project.write("A.java", end.repeat(1_000_001));

    assertThat(annotate().err()).contains("A.java: it is over the limit of 1,000,000 lines");
  }

  @Test
  void entriesOfAnArchive() throws IOException {
    try (ZipOutputStream zip =
        new ZipOutputStream(
            new BufferedOutputStream(Files.newOutputStream(project.path("many.zip"))))) {
      zip.setMethod(ZipOutputStream.STORED);
      for (int i = 0; i <= 500_000; i++) {
        ZipEntry entry = new ZipEntry(Integer.toString(i));
        entry.setSize(0);
        entry.setCrc(0);
        zip.putNextEntry(entry);
      }
    }

    assertThat(annotate("-d", "many.zip").err()).contains("many.zip", "500,000 entries");
  }

  @Test
  void pinFile() throws IOException {
    project.write("pins", new byte[(16 << 20) + 1]);
    annotate();

    trial
        .run("pins", "run", "--pin", "pins", "--", Workspace.JAVA)
        .assertFailed(1, "limit of 16 MB");
  }

  @Test
  void pattern() {
    assertThat(annotate("--thread", "*?".repeat(500) + ",main").out()).contains("900");
    annotate("--thread", "?".repeat(1001)).assertFailed(2, "1,000 characters");
  }

  @Test
  void theDeepestStackGoesThroughEveryView() throws IOException {
    new Recorded()
        .add(1, Collections.nCopies(100_000, "A.f:1").toArray(String[]::new))
        .writeTo(input);
    trial.everyView("the deepest stack");

    assertThat(annotate().err()).doesNotContain("damaged");
  }

  @Test
  void aDeeperStack() throws IOException {
    new Recorded()
        .add(1, Collections.nCopies(100_001, "A.f:1").toArray(String[]::new))
        .writeTo(input);

    assertThat(annotate().err()).contains("damaged");
  }

  @Test
  void weightsThatAddUpToMoreThanALongHolds() throws IOException {
    Recorded heavy = new Recorded().of(Event.ALLOC, (1L << 50) - 1);
    for (int slice = 0; slice < 10_000; slice++) {
      heavy.atMillis(100L * slice).add(1, slice % 2 == 0 ? "A.f:1" : "A.f:2");
    }
    heavy.writeTo(input);
    annotate();

    trial.run("weights", "report", "--event", "alloc", "input").assertFailed(1, "record it again");
  }
}
