package dev.hotline.e2e.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** What a process left behind. */
public record Result(int exit, String out, String err) {
  public Result exited(int expected) {
    assertThat(exit).as("the exit code, with stderr:%n%s", err).isEqualTo(expected);
    return this;
  }

  public Result succeeded() {
    return exited(0);
  }

  /** Checks that the exit code and one line on stderr are all there is, and returns the line. */
  public String refusal(int expectedExit) {
    exited(expectedExit);
    assertThat(out).isEmpty();
    assertThat(err).hasLineCount(1).startsWith("hotline: ");
    return err.strip();
  }

  /** The lines on stderr that are Hotline's own messages. */
  public List<String> messages() {
    return err.lines().filter(line -> line.startsWith("hotline: ")).toList();
  }
}
