package dev.hotline.cli.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.view.ViewOptions;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class TopScreenTest extends InWorkspace {
  @Test
  void aThinScreenIsNotToldToRunForLonger() throws Exception {
    project.record(new Recorded().add(90, "A.f:1"));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Console console = project.console(out, OutputStream.nullOutputStream());
    Command top = new TopCommand();
    ViewOptions view = new ViewOptions(new Arguments(top, top.options(), List.of()), console);

    try (TopScreen screen = new TopScreen("4711 shop.jar", view, console)) {
      screen.draw(view.load());
    }

    assertThat(out.toString(UTF_8))
        .contains("4711 shop.jar, the last 90 ms", "A.java:1")
        .contains("too few to rank the lines; record for longer with 'hotline attach'");
  }
}
