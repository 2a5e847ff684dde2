package dev.hotline.annotator.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.cli.fixture.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A recording by the JDK itself, with the JDK's own parser as the reference. */
class JfrImportTest extends InWorkspace {
  private static Workspace app;
  private static Path recording;

  @BeforeAll
  static void record(@TempDir Path directory) throws Exception {
    app = new Workspace(directory);
    Path source =
        app.write(
            "src/main/java/p/Spin.java",
            """
            package p;
            public class Spin {
              public static void main(String[] args) {
                System.out.println(Second.spin());
              }
            }
            class Second {
              static long spin() {
                long x = 1;
                for (long i = 0; i < 500_000_000L; i++) { x = x * x + i; }
                return x;
              }
            }
            """);
    recording = app.path("spin.jfr");
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:StartFlightRecording=settings=profile,filename=" + recording,
                "-cp",
                app.compile(source, "target/classes").toString(),
                "p.Spin")
            .redirectErrorStream(true)
            .redirectOutput(app.path("log").toFile())
            .start();
    assertThat(java.waitFor()).isZero();
  }

  @Test
  void linesAgreeWithTheJdksParserAndFindTheirFileThroughTheClassPath() throws IOException {
    Map<String, Long> expected = new TreeMap<>();
    long samples = 0;
    for (RecordedEvent event : RecordingFile.readAllEvents(recording)) {
      if (event.getEventType().getName().equals("jdk.ExecutionSample")) {
        samples++;
        RecordedFrame top = event.getStackTrace().getFrames().get(0);
        if (top.getMethod().getName().equals("spin")) {
          expected.merge("p/Spin.java:" + top.getLineNumber(), 1L, Long::sum);
        }
      }
    }
    Outcome report = jsonReport(recording.toString());

    assertThat(expected).isNotEmpty();
    assertThat(report.selves()).containsAllEntriesOf(expected);
    assertThat(report.json().get("samples").asLong()).isEqualTo(samples);
    assertThat(report.json().get("engine").asText()).isEqualTo("jfr");
    assertThat(hotline("annotate", recording.toString()).out())
        .contains("static long spin() { /* long p.Second.spin() total:");
  }

  @Test
  void joinedRecordingsAreSummedAndACutOneIsLeftOutWithAWarning() throws IOException {
    long once = jsonReport(recording.toString()).json().get("samples").asLong();
    byte[] bytes = Files.readAllBytes(recording);
    Path joined = project.write("runs/joined.jfr", bytes);
    Files.write(joined, bytes, StandardOpenOption.APPEND);
    Files.write(joined, Arrays.copyOf(bytes, 1_000), StandardOpenOption.APPEND);
    Outcome report = jsonReport("runs");

    assertThat(report.json().get("samples").asLong()).isEqualTo(2 * once);
    assertThat(report.err()).contains("joined.jfr is cut short");
  }
}
