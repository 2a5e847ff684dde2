package dev.hotline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.Acme;
import dev.hotline.cli.fixture.InWorkspace;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HelpTest extends InWorkspace {
  @Test
  void everyCommandHasAnExampleInBothHelps() {
    String overview = hotline("--help").out();
    List<String> commands =
        Pattern.compile("(?m)^  ([a-z-]+) ")
            .matcher(overview)
            .results()
            .map(m -> m.group(1))
            .toList();

    assertThat(commands).contains("run", "report", "annotate", "export", "agent-path");
    for (String command : commands) {
      assertThat(exampleOf(command)).startsWith(command);
      assertThat(hotline(command, "-h").out())
          .containsPattern("^usage: hotline " + command + "( \\S+)*\n");
      assertThat(overview).contains("hotline " + exampleOf(command) + "\n");
      assertThat(hotline("help", command).out()).isEqualTo(hotline(command, "-h").out());
    }
    assertThat(hotline("help", "--help").out()).isEqualTo(overview);
  }

  @ParameterizedTest
  @ValueSource(strings = {"report", "annotate", "export"})
  void exampleOfAViewRuns(String command) throws IOException {
    Acme.writeTo(project);
    project.record(new Recorded().atMillis(60_000).add(1, Acme.SUM + ":7"));
    assertThat(hotline(exampleOf(command).replace("'", "").split(" ")).exit()).isZero();
  }

  private String exampleOf(String command) {
    return hotline(command, "--help").out().split("\nexample: hotline ")[1].strip();
  }
}
