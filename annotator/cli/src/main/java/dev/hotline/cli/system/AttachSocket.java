package dev.hotline.cli.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.hotline.util.ExplainedException;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * A JVM's attach socket on Linux. The JDK's client and Byte Buddy's will not do: they signal
 * without looking, and again and again, and they miss a {@code /tmp} that is the target's own.
 */
final class AttachSocket extends AttachPort {
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
  private static final String PROTOCOL = "1";
  private static final int ARGUMENTS = 3;

  // A JVM that has said that it can be attached to is only slow. Of another we soon give up hope.
  private static final long SURE_NANOS = TimeUnit.SECONDS.toNanos(20);
  private static final long UNSURE_NANOS = TimeUnit.SECONDS.toNanos(3);

  private final LinuxJvm target;

  private AttachSocket(LinuxJvm target) {
    this.target = target;
  }

  /** Has the target open its socket, and checks that it will take an agent. */
  static AttachSocket open(LinuxJvm target) throws IOException {
    AttachSocket socket = new AttachSocket(target);
    if (!Files.exists(target.socket(), NOFOLLOW_LINKS)) {
      socket.summon();
    }
    if (!Files.getOwner(target.socket(), NOFOLLOW_LINKS).equals(target.process().user())
        || Files.isSymbolicLink(target.socket())) {
      throw new ExplainedException(target.socket() + " is not its own; remove that file");
    }
    // Nothing else finds a flag that came from a file, in a JVM without counters.
    if (socket.ask("printflag", "EnableDynamicAgentLoading").contains("-XX:-")) {
      throw new ExplainedException(TargetJvm.noDynamicAgents());
    }
    return socket;
  }

  @Override
  public boolean loadLibrary(Path library, String argument) throws IOException {
    return isLoaded(ask("load", library.toString(), "true", argument));
  }

  /** Up to JDK 20 the first line is 0 even if the agent did not load, and the second tells. */
  private static boolean isLoaded(String answer) {
    return answer.matches("0\\s+(return code: )?0?\\s*");
  }

  @Override
  public void loadAgent(Path jar, String argument) throws IOException {
    String answer = ask("load", "instrument", "false", jar + "=" + argument);
    if (!isLoaded(answer)) {
      throw notLoaded(answer.replaceFirst("^\\S*", "").strip());
    }
  }

  /** A JVM opens its socket when it gets SIGQUIT and finds a file that asks for it. */
  private void summon() throws IOException {
    LinuxProcess process = target.process();
    Path request = process.temporary().resolve(".attach_pid" + process.innerPid());
    Files.deleteIfExists(request);
    Files.write(request, new byte[0], CREATE_NEW);
    try {
      Files.getFileAttributeView(request, PosixFileAttributeView.class, NOFOLLOW_LINKS)
          .setOwner(process.user());
      if (!target.maySignal()) {
        throw new ExplainedException(
            "it no longer handles the attach signal; 'hotline ps' lists the JVMs");
      }
      Signals.send("QUIT", target.pid());
      long deadline = System.nanoTime() + (target.saysAttachable() ? SURE_NANOS : UNSURE_NANOS);
      while (!Files.exists(target.socket(), NOFOLLOW_LINKS)) {
        if (System.nanoTime() - deadline > 0 || !process.isAlive()) {
          throw new ExplainedException(
              "it did not open its attach socket; check that it is not frozen, and has no"
                  + " -XX:+DisableAttachMechanism");
        }
        LockSupport.parkNanos(POLL_NANOS);
      }
    } finally {
      Files.deleteIfExists(request);
    }
  }

  /** The JVM takes a command and its arguments, answers, and hangs up. */
  private String ask(String... words) throws IOException {
    StringBuilder request = new StringBuilder(PROTOCOL).append('\0');
    for (int i = 0; i <= ARGUMENTS; i++) {
      request.append(i < words.length ? words[i] : "").append('\0');
    }
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(target.socket()))) {
      Channels.newOutputStream(channel).write(request.toString().getBytes(UTF_8));
      channel.configureBlocking(false);
      ByteBuffer answer = ByteBuffer.allocate(1 << 16);
      long deadline = System.nanoTime() + SURE_NANOS;
      while (channel.read(answer) >= 0 && answer.hasRemaining()) {
        if (System.nanoTime() - deadline > 0) {
          throw new IOException("no answer");
        }
        LockSupport.parkNanos(POLL_NANOS);
      }
      return new String(answer.array(), 0, answer.position(), UTF_8);
    } catch (IOException e) {
      throw new ExplainedException(
          "its attach socket failed ("
              + Failures.describe(e)
              + "); check that it is not frozen, and attach as its own user",
          e);
    }
  }
}
