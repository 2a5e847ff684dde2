package dev.hotline.cli.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.UsageException;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Workspace;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordOptionsTest extends InWorkspace {
  private static String agentOptions(String... words) throws UsageException {
    Command run = new RunCommand();
    return RecordOptions.of(new Arguments(run, run.options(), List.of(words))).agent().toString();
  }

  @Test
  void eachCountAddsItsPatterns() throws UsageException {
    assertThat(agentOptions("--count", "a.*", "--count", "b.*"))
        .isEqualTo(agentOptions("--count", "a.*,b.*"))
        .contains("a.*", "b.*");
  }

  @Test
  void hotIsNotTakenForAClass() {
    hotline("run", "--count", "hot", "--count", "a.*", "--", Workspace.JAVA)
        .assertFailed(2, "mixes hot with patterns");
  }
}
