package dev.hotline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.command.StandardOutput;
import dev.hotline.cli.fixture.Acme;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.format.Run.Fact;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest extends InWorkspace {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          frobnicate                  | unknown command 'frobnicate'
          help frobnicate             | unknown command 'frobnicate'
          --source annotate           | a command has to come before --source
          report --frob               | unknown option --frob
          annotate -Z                 | unknown option -Z
          annotate --sour             | unknown option --sour
          export --inclusive          | unknown option --inclusive
          annotate -o                 | --output-dir needs a value
          report --format xml         | use text, json
          export --format xml         | use collapsed
          annotate -t many            | not a percentage
          annotate -t 101             | not a percentage
          annotate -t NaN             | not a percentage
          report --from 10            | not a time such as
          report --from 2s --to 1s    | --to has to be later than --from
          report --thread [z-a]       | [set] that is not valid
          agent-path now              | takes no arguments
          jmh-path now                | jmh-path takes no arguments
          ps now                      | ps takes no arguments
          """)
  void wrongCommandLineIsAUsageErrorBeforeAnyProfileIsRead(String command, String cause) {
    hotline(command.split(" ")).assertFailed(2, cause, "--help");
  }

  @Test
  void noCommandIsAUsageError() {
    hotline().assertFailed(2, "no command");
  }

  @ParameterizedTest
  @ValueSource(strings = {"report", "annotate", "export"})
  void unusableProfileIsAFailure(String command) throws IOException {
    byte[] good =
        Files.readAllBytes(new Recorded().add(1, "A.f:1").writeTo(elsewhere.path("good")));
    project.write("empty", "");
    project.write("foreign", "PK not a profile");
    project.write("stub", Arrays.copyOf(good, 10));
    project.write("damaged", Arrays.copyOf(good, 30));
    project.write("newer", ByteBuffer.wrap(good).putInt(8, 99).array());
    project.write("cut.jfr", "FLR\0 and then nothing");
    project.write("folder/notes.txt", "");
    new Recorded().writeTo(project.path("short"));

    hotline(command).assertFailed(1, "there is no profile profile.hotline", "hotline run");
    hotline(command, "a\nb")
        .assertFailed(1, OS.WINDOWS.isCurrentOs() ? "Illegal" : "there is no profile a");
    hotline(command, "empty").assertFailed(1, "empty: it is empty");
    hotline(command, "foreign").assertFailed(1, "foreign: it is neither");
    hotline(command, "stub").assertFailed(1, "stub: it is cut short");
    hotline(command, "damaged").assertFailed(1, "damaged: it is damaged");
    hotline(command, "newer").assertFailed(1, "version 99", "upgrade");
    hotline(command, "cut.jfr").assertFailed(1, "no whole chunk");
    hotline(command, "folder").assertFailed(1, "folder holds no");
    hotline(command, "short").assertFailed(1, "too short");
  }

  @Test
  void selectionOfNothingIsAFailure() throws IOException {
    Acme.writeTo(project);
    hotline("report", "--thread", "nobody").assertFailed(1, "no sample of profile.hotline passes");
    hotline("report", "--from", "1h").assertFailed(1, "no sample of profile.hotline passes");
  }

  @Test
  void absurdIntervalIsAFailure() throws IOException {
    project.record(new Recorded().add(1, "A.f:1"));
    project.record(new Recorded().fact(Fact.INTERVAL_NANOS, "9".repeat(18)).add(99, "A.f:1"));
    hotline("report").assertFailed(1, "interval");
  }

  @Test
  void everyPrefixOfAProfileIsReadWithAWarningOrRefused() throws IOException {
    byte[] whole = Files.readAllBytes(project.record(new Recorded().add(900, "A.f:1")));
    int read = 0;
    for (int length = 0; length < whole.length; length++) {
      project.write("cut", Arrays.copyOf(whole, length));
      Outcome outcome = hotline("export", "cut");
      if (outcome.exit() == 0) {
        read++;
        assertThat(outcome.out()).isEqualTo("A.f 900\n");
        assertThat(outcome.err()).hasLineCount(1).contains("cut short");
      } else {
        outcome.assertFailed(1, "cut");
      }
    }
    assertThat(read).isPositive();
  }

  @Test
  void recordingOfAKilledJvmIsReadWithAWarning() throws IOException {
    project.record(new Recorded().add(900, "A.f:1").killed());
    assertThat(jsonReport().json().get("warnings").toString()).contains("end of process 4711");
  }

  @ParameterizedTest
  @CsvSource({"true, 0, 0", "false, 1, 1"})
  void failingStdoutIsAnErrorUnlessItsReaderLeft(boolean left, int exit, int lines)
      throws IOException {
    Acme.writeTo(project);
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw left ? new StandardOutput.ReaderLeft() : new IOException("Broken pipe");
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();

    assertThat(Main.run(List.of("annotate"), project.console(failing, err))).isEqualTo(exit);
    assertThat(err.toString(UTF_8).lines())
        .hasSize(lines)
        .allMatch(line -> line.startsWith("hotline: Broken pipe; "));
  }
}
