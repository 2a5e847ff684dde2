package dev.hotline.annotator.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.Main;
import dev.hotline.cli.command.StandardOutput;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** {@code --fail-above}, and the Markdown that goes with it. */
class GateTest extends Diffs {
  @Test
  void aLineFailsByItsShareOfTheWholeAndOnlyWithTheFlag() throws IOException {
    thrice("a", i -> run(8000, 1000, 1000));
    thrice("small", i -> run(8000, 1800, 1000));
    thrice("large", i -> run(8000, 2200, 1000));

    assertThat(changed(diff("a", "small"))).containsExactly("2: +80%");
    assertThat(gate("a", "small").exit()).isZero();
    assertThat(failure("a", "large")).contains("The gate of 10% fails", "Scan.java:2 adds 12.0%");
    assertThat(gate("large", "a").exit()).isZero();
    assertThat(hotline("diff", "a", "large").exit()).isZero();
    assertThat(hotline("diff", "--fail-above", "0", "a", "a").exit()).isZero();
    assertThat(hotline("diff", "--fail-above", "10", "-e", "step2", "a", "large").exit())
        .isEqualTo(3);
    assertThat(diff("--fail-above", "12.5", "a", "large").get("gate"))
        .hasToString("{\"percent\":12.5,\"failed\":false}");
  }

  @Test
  void aLineFailsEvenWhereAnotherMakesUpForIt() throws IOException {
    thrice("a", i -> run(4000, 4000, 2000));
    thrice("b", i -> run(6000, 1000, 2000));

    assertThat(gate("a", "b").exit()).isEqualTo(3);
  }

  @Test
  void theWholeFailsForTheCollectorButNotForTheJitOrForChance() throws IOException {
    thrice("a", i -> run(5000));
    thrice("gc", i -> run(5000).on("GC Thread#0").add(2000));
    thrice("jit", i -> run(5000).on("C2 CompilerThread0").add(2000));
    thrice("erratic", i -> run(i == 1 ? 9000 : 4900));

    assertThat(failure("a", "gc")).contains("fails: the whole adds 40.0%.");
    assertThat(gate("a", "jit").exit()).isZero();
    assertThat(gate("a", "erratic").exit()).isZero();
  }

  @Test
  void codeThatMovedToANewLineAddsOnlyWhatItCostsMore() throws IOException {
    thrice("a", i -> run(5000, 4000, 0));
    thrice("moved", i -> run(5000, 0, 3000));
    thrice("added", i -> run(5000, 4000, 3000));

    assertThat(gate("a", "moved").exit()).isZero();
    assertThat(failure("a", "added")).contains("Scan.java:3 adds 33.3%");
  }

  private void sum(String name, String term, int onItsLine, int inHelper) throws IOException {
    String source =
        """
        class Sum {
          long of(long x) {
            return %s;
          }
          long helper(long x) { return x < 0 ? -x : x; }
        }
        """;
    Path classes =
        elsewhere.compile(elsewhere.write(name + "/Sum.java", source.formatted(term)), name);
    for (int run = 0; run < 3; run++) {
      run(5000)
          .classFile(classes, "Sum")
          .add(onItsLine, "Sum.of(J)J:3")
          .add(inHelper, "Sum.of(J)J:3", "Sum.helper(J)J:5")
          .writeTo(project.path(name));
    }
  }

  @Test
  void aRewrittenLineMayTakeOverTheWorkOfAHelper() throws IOException {
    sum("a", "helper(x)", 10, 4000);
    sum("inlined", "Math.abs(x)", 3000, 0);
    sum("slower", "helper(x) * x", 3000, 4000);

    assertThat(gate("a", "inlined").exit()).isZero();
    assertThat(failure("a", "slower")).contains("Sum.java:3 adds");
  }

  @Test
  void aSideThatCrashedDoesNotPassForAFasterOne() throws IOException {
    thrice("a", i -> run(5000, 4000));
    thrice("crashed", i -> run(500, 400).fact(Fact.CUT_SHORT, "exited with 1"));

    gate("a", "crashed").assertFailed(1, "cannot judge", "failed");
    assertThat(hotline("diff", "a", "crashed").exit()).isZero();
  }

  @Test
  void aReaderThatLeavesDoesNotOpenTheGate() throws IOException {
    thrice("a", i -> run(1000));
    thrice("b", i -> run(2000));
    OutputStream head =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new StandardOutput.ReaderLeft();
          }

          @Override
          public void flush() throws IOException {
            write(0);
          }
        };

    List<String> command = List.of("diff", "--fail-above", "10%", "a", "b");

    assertThat(Main.run(command, project.console(head, OutputStream.nullOutputStream())))
        .isEqualTo(3);
  }

  @Test
  void badOptions() {
    hotline("diff", "--fail-above", "much", "a", "b").assertFailed(2, "'much'", "such as 10%");
    hotline("diff", "--fail-above=-5%", "a", "b").assertFailed(2, "percentage");
    hotline("compare", "java A").assertFailed(2, "two commands");
    hotline("compare", "--runs", "0", "java A", "java B").assertFailed(2, "--runs");
    hotline("compare", "--format", "html", "java A", "java B").assertFailed(2, "markdown");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows refuses its file names")
  void usersTextStaysTextInMarkdown() throws IOException {
    project.write(
        "Odd.java",
        """
        if (a || b) { say("`@all` <img src=x> **now**"); }
        split("\\\\|<b>");
        """);
    for (int samples : List.of(500, 1500)) {
      thrice("*p" + samples, i -> odd(odd(new Recorded(), 1, 2 * samples), 2, samples));
    }

    Outcome markdown = hotline("diff", "--format", "markdown", "*p500", "*p1500");

    assertThat(markdown.out())
        .contains(
            "| `` if (a \\|\\| b) { say(\"`@all` <img src=x> **now**\"); } `` |",
            "| <code>split&#40;&#34;&#92;&#92;&#124;&#60;b&#62;&#34;&#41;&#59;</code> |",
            "Before: `*p500`");
  }

  private static Recorded odd(Recorded run, int line, int samples) {
    return run.add(samples, new Frame(new Method("Odd", "run", "()V"), -1, line, FrameKind.JAVA));
  }
}
