package dev.hotline.agent;

import dev.hotline.util.Platform;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * What an attaching command and the agent agree on. They talk through the files of a private
 * directory, all of which the command makes.
 */
public final class AttachChannel {
  /** The agent, which the target reads only while it records. */
  public static final String JAR = "hotline-agent.jar";

  /** The growing profile. */
  public static final String PROFILE = "profile.hotline";

  /** The command keeps changing its content. */
  public static final String HEARTBEAT = "heartbeat";

  /** Empty until the command wants the recording to end. */
  public static final String STOP = "stop";

  /** The agent's lines: {@link #ARRIVED}, any messages, and {@link #LEFT}. */
  public static final String REPLIES = "replies";

  public static final List<String> FILES = List.of(JAR, PROFILE, HEARTBEAT, STOP, REPLIES);

  public static final String ARRIVED = "arrived";
  public static final String LEFT = "left";

  /** How long the agent stays without a heartbeat. */
  public static final long SILENCE_NANOS = TimeUnit.SECONDS.toNanos(3);

  /** What the user is told, whichever side finds it out. */
  public static final String BUSY =
      "a recording is already in progress; wait for it to end, or stop the Hotline that makes it";

  private AttachChannel() {}

  /** The agent's argument, for a directory as the target sees it. */
  public static String request(Path directory, AgentOptions options, StartMode mode) {
    Path jar = directory.resolve(JAR);
    // Windows passes it in its code page, and the JVM reads that as UTF-8.
    return (Platform.current().os() == Platform.Os.WINDOWS ? jar.toUri().toASCIIString() : jar)
        + "\n"
        + mode.ordinal()
        + "\n"
        + options.appendingTo(directory.resolve(PROFILE));
  }
}
