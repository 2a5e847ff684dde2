package dev.hotline.e2e.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.format.Window;
import java.nio.file.Path;

/** Starts {@code Busy} as a target. */
public final class BusyProgram {
  public static final String COARSE = "coarse code";

  private BusyProgram() {}

  /** Returns when its work is compiled. */
  public static Running start(Sandbox box, Jdk jdk, String work, Object... flags) throws Exception {
    return box.start(box.java(jdk, "-Xbatch", flags, "Busy", work)).awaitOutput("warm");
  }

  /** Checks that it is alive, and that it ends as if nothing had happened. */
  public static void assertUnharmed(Running target) throws Exception {
    assertThat(target.finish().succeeded().out()).isEqualTo("warm\n");
  }

  /** What an attach has in the target's {@code /tmp}, where that is also ours. */
  public static Path channelOf(Running target) {
    return Path.of("/tmp/hotline-attach-" + target.pid());
  }

  /** Starts an attach that lasts until it is stopped, and returns when it has samples. */
  public static Running attach(Sandbox box, Running target) throws Exception {
    Path profile = box.file("profile.hotline");
    Running attach =
        box.start(box.hotlineCommand("attach", target.pid(), "--duration", "1h", "--no-recompile"))
            .awaitError("recording " + target.pid())
            .await("samples", () -> ProfileBlocks.in(profile).all(Window.class).size() > 1);
    // Tests wait for both to go, which proves nothing unless they were there.
    assertThat(channelOf(target)).exists();
    assertThat(target.agentThreads()).isNotEmpty();
    return attach;
  }
}
