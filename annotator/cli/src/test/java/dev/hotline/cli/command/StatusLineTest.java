package dev.hotline.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.cli.system.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class StatusLineTest {
  private static final String ERASE = "\r\033[K";

  private final ByteArrayOutputStream terminal = new ByteArrayOutputStream();
  private long millis = 5_000;
  private final StatusLine status =
      new StatusLine(terminal, () -> TimeUnit.MILLISECONDS.toNanos(millis));

  private String after(long moreMillis) {
    millis += moreMillis;
    status.redraw(Terminal.ANSI);
    return terminal.toString(UTF_8);
  }

  @Test
  void workOfUnderASecondShowsNothing() throws IOException {
    assertThat(after(10_000)).isEmpty();
    status.at("reading a.jfr", 1, 4);
    assertThat(after(999)).isEmpty();
    status.before(terminal).write('x');
    assertThat(after(10_000)).isEqualTo("x");
  }

  @Test
  void longerWorkShowsItsShareAndGivesWayToOutput() throws IOException {
    status.at("reading a.jfr", 1, 4);
    after(1_000);
    status.at("summing samples", 0, 0);
    after(1_000);
    status.before(terminal).write("result".getBytes(UTF_8));

    assertThat(after(1_000).split("\r\033\\[K"))
        .containsExactly(
            "", "hotline: reading a.jfr, 25% (1 s)", "hotline: summing samples (2 s)", "result");
  }

  @Test
  void fileNameNeitherWrapsNorSteersTheTerminal() {
    status.at("reading \033[2J\n" + "x".repeat(200), 1, 1);

    assertThat(after(100_000).substring(ERASE.length()))
        .hasSizeLessThan(80)
        .doesNotContain("\033", "\n");
  }
}
