package dev.hotline.cli.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.api.LiveProfile;
import dev.hotline.api.Query;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.fixture.InWorkspace;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class TopScreenTest extends InWorkspace {
  @Test
  void aThinScreenIsNotToldToRunForLonger() throws Exception {
    Path file = project.record(new Recorded().add(90, "A.f:1"));
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    try (SeekableByteChannel channel = Files.newByteChannel(file);
        LiveProfile live =
            new LiveProfile(
                channel, new Query().directory(project.root()), Duration.ofSeconds(3))) {
      live.catchUp();
      Command top = new TopCommand();
      new TopScreen(
              "4711 shop.jar",
              new Arguments(top, top.options(), List.of()),
              project.console(out, OutputStream.nullOutputStream()))
          .draw(live.latest());
    }

    assertThat(out.toString(UTF_8))
        .contains("4711 shop.jar, the last 90 ms", "A.java:1")
        .contains("too few to rank the lines; record for longer with 'hotline attach'");
  }
}
