package dev.hotline.cli.damage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.Acme;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.cli.fixture.Pprofs;
import dev.hotline.format.Event;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An unpacked pprof has no checksum, so all damage reaches the parser. */
class DamagedPprofTest extends InWorkspace {
  private static final String SCAN = "void com.acme.Scan.next(int)|6|Scan.java";

  private static Pprofs foreign() {
    return new Pprofs("samples/count", "cpu/nanoseconds")
        .period(1_000_000, "cpu/nanoseconds")
        .label("thread", "[main tid=1]")
        .label("timestamp_ns", 1_700_000_001_000_000_000L)
        .add(List.of(3, 3_000_000), "com/acme/Main.main|5", SCAN + " > java/util/List.get|9")
        .add(List.of(1, 1_000_000), "com/acme/Main.main|5", "libc.so.6.read");
  }

  private byte[] whole(String writer) throws IOException {
    Acme.writeTo(project);
    if (writer.equals("foreign")) {
      return foreign().bytes();
    }
    project.record(
        new Recorded()
            .of(Event.LOCK, 99)
            .add(2, "com.acme.Main.main:5", "java.lang.Object.wait:9"));
    hotline("export", "--event", writer, "--format", "pprof", "-o", "p.pb.gz").out();
    try (InputStream in = new GZIPInputStream(Files.newInputStream(project.path("p.pb.gz")))) {
      return in.readAllBytes();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"foreign", "cpu", "lock"})
  void damageAnywhere(String writer) throws IOException {
    byte[] whole = whole(writer);
    project.write(Trial.WHOLE, whole);
    Trial trial = new Trial(project);
    trial.repeat(
        60,
        (random, label) -> {
          byte[] bytes = random.nextInt(8) == 0 ? Damage.widen(whole, random) : whole.clone();
          for (int blows = 1 << random.nextInt(2); blows > 0; blows--) {
            Damage.overwrite(bytes, 0, bytes.length, random);
          }
          project.write(Trial.INPUT, bytes);
          trial.anyView(random, label);
        });
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void oddNamesAndNumbers(boolean ours) throws IOException {
    project.write(Trial.WHOLE, whole("foreign"));
    List<Long> values = List.of(0L, 1L, 9_999L, 1L << 31, 1L << 59, Long.MAX_VALUE);
    Trial trial = new Trial(project);
    trial.repeat(
        40,
        (random, label) -> {
          Pprofs pprof = foreign().comment(ours ? "Produced by Hotline" : "");
          String frame =
              Damage.edit("void com.acme.Scan.next(int)", random)
                  + "|"
                  + Damage.pick(values, random)
                  + "|"
                  + Damage.edit("com/acme/Scan.java", random);
          pprof.time(Damage.pick(values, random), Damage.pick(values, random));
          pprof.label("timestamp_ns", Damage.pick(values, random));
          pprof.add(List.of(Damage.pick(values, random), Damage.pick(values, random)), SCAN, frame);
          project.write(Trial.INPUT, pprof.bytes());
          trial.anyView(random, label);
        });
  }

  @Test
  void aFileThatIsCutAnywhereIsRefusedOrHasAllItsSamples() throws IOException {
    byte[] whole = foreign().bytes();
    project.write(Trial.INPUT, whole);
    String all = hotline("export", Trial.INPUT).out();
    for (int cut = 1; cut < whole.length; cut += 3) {
      project.write(Trial.INPUT, Arrays.copyOf(whole, cut));
      Outcome outcome = hotline("export", Trial.INPUT);
      if (outcome.exit() == 0) {
        assertThat(outcome.out()).isEqualTo(all);
      } else {
        outcome.assertFailed(1, Trial.INPUT);
      }
    }
  }

  @Test
  void aFileOverTheLimitIsNotRead() throws IOException {
    try (RandomAccessFile sparse =
        new RandomAccessFile(project.write("big", foreign().bytes()).toFile(), "rw")) {
      sparse.setLength((256 << 20) + 1);
    }
    hotline("report", "big").assertFailed(1, "256 MB");
  }

  @Test
  void aTableOverTheLimitIsRefused() throws IOException {
    byte[] whole = foreign().bytes();
    ByteBuffer more = ByteBuffer.allocate(whole.length + 2_000_000).put(whole);
    while (more.hasRemaining()) {
      more.putShort((short) 0x3200); // An empty string.
    }
    project.write("many", more.array());

    hotline("report", "many").assertFailed(1, "1,000,000 names");
  }

  @Test
  void inlinedFramesCannotMultiplyASmallFile() throws IOException {
    String location = String.join(" > ", Collections.nCopies(300, "a/B.f|1"));
    String[] deep = Collections.nCopies(334, location).toArray(String[]::new);
    project.write("deep", new Pprofs("cpu/count").add(1, deep).bytes());
    Pprofs wide = new Pprofs("cpu/count");
    for (int line = 2; line < 20; line++) {
      deep[0] = "a/B.f|" + line;
      wide.add(1, deep);
    }
    project.write("wide", wide.bytes());

    hotline("report", "deep").assertFailed(1, "100,000 frames");
    hotline("report", "wide").assertFailed(1, "16 frames for each");
  }
}
