package dev.hotline.cli.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.agent.AgentOptions;
import dev.hotline.agent.AttachChannel;
import dev.hotline.agent.StartMode;
import dev.hotline.format.ProfileFile;
import dev.hotline.util.ExplainedException;
import dev.hotline.util.Failures;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** The agent at work in a running JVM. Until this is closed, Ctrl-C only asks it to stop. */
public final class Attachment implements Closeable {
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(25);
  private static final long BEAT_MILLIS = 100;
  private static final long ANSWER_NANOS = TimeUnit.SECONDS.toNanos(40);
  private static final int MAX_REPLY_BYTES = 1 << 14;

  private final TargetJvm target;
  private final Optional<ProcessHandle> handle;
  private final String tag = AgentJar.tag();
  // Their paths are the same in each attach, so the target loads each only once.
  private final String entryLibrary = tag + ".so";
  private final String entryJar = tag + ".jar";
  private final ChannelDirectory directory;

  private final Signals signals = new Signals();
  private final ExecutorService heart = Executors.newSingleThreadExecutor();
  private final AtomicInteger interrupts = new AtomicInteger();
  private List<String> messages = List.of();
  private boolean present;

  /** Reads what the agent has added to its profile. */
  public interface Follower {
    void catchUp() throws IOException;
  }

  private Attachment(TargetJvm target) throws IOException {
    this.target = target;
    this.handle = ProcessHandle.of(target.pid());
    this.directory = new ChannelDirectory(target.process(), List.of(entryLibrary, entryJar));
  }

  /**
   * Loads the agent, and returns when it has arrived.
   *
   * @throws IOException with the cause and the remedy
   */
  public static Attachment open(TargetJvm target, AgentOptions options, StartMode mode)
      throws IOException {
    try {
      Attachment attachment = new Attachment(target);
      try {
        attachment.load(options, mode);
        return attachment;
      } catch (IOException | RuntimeException e) {
        attachment.close();
        throw e;
      }
    } catch (IOException e) {
      throw target.refusal(Failures.describe(e));
    }
  }

  private void load(AgentOptions options, StartMode mode) throws IOException {
    for (String name : List.of("INT", "TERM", "HUP")) {
      signals.handle(name, interrupts::incrementAndGet);
    }
    beat();
    heart.execute(this::keepBeating);
    directory.write(AttachChannel.JAR, AgentJar.bytes());
    directory.write(AttachChannel.PROFILE, ProfileFile.header());
    Path there = directory.inTarget();
    String request = AttachChannel.request(there, options, mode);
    AttachSocket socket = AttachSocket.open(target, there.resolve(entryJar) + "=" + request);
    Optional<byte[]> library = options.needsJavaAgent() ? Optional.empty() : AgentJar.library();
    directory.write(entryLibrary, library.orElse(new byte[0]));
    // The target's /tmp may be mounted noexec.
    if (library.isEmpty() || !socket.loadLibrary(there.resolve(entryLibrary), request)) {
      boolean retransforms = mode != StartMode.OBSERVING || options.counts();
      directory.write(entryJar, AgentJar.entry(tag, retransforms));
      socket.loadAgent(there.resolve(entryJar), request);
    }
    for (long end = System.nanoTime() + ANSWER_NANOS;
        !replies().contains(AttachChannel.ARRIVED); ) {
      if (hasExited() || isInterrupted() || System.nanoTime() - end > 0) {
        throw new ExplainedException(
            "the agent did not answer; check that it may write to " + there);
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
    present = true;
  }

  private void beat() throws IOException {
    directory.write(
        AttachChannel.HEARTBEAT,
        ByteBuffer.allocate(Long.BYTES).putLong(System.nanoTime()).array());
  }

  private void keepBeating() {
    try {
      while (!heart.isShutdown()) {
        beat();
        Thread.sleep(BEAT_MILLIS);
      }
    } catch (IOException | InterruptedException e) {
      // The directory has been closed. If it has failed instead, the agent stops and says so.
    }
  }

  private List<String> replies() throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(MAX_REPLY_BYTES);
    directory.file(AttachChannel.REPLIES).position(0).read(bytes);
    return new String(bytes.array(), 0, bytes.position(), UTF_8).lines().toList();
  }

  /** Passes on what the agent said, and fails if it never began to record. */
  public void explainEnd(boolean begun, Consumer<String> say) throws IOException {
    if (!begun) {
      throw target.refusal(
          messages.isEmpty()
              ? "the recording ended before it began; attach again, with a shorter --delay if any"
              : messages.get(0));
    }
    messages.forEach(say);
    if (hasExited()) {
      say.accept("process " + target.pid() + " has exited");
    }
  }

  public boolean hasFailed() {
    return !messages.isEmpty();
  }

  public boolean hasExited() {
    return !target.process().isAlive() || handle.filter(ProcessHandle::isAlive).isEmpty();
  }

  public boolean isInterrupted() {
    return interrupts.get() > 0;
  }

  /** The profile that the agent appends to, in the target's {@code /tmp}. It closes with this. */
  public SeekableByteChannel profile() {
    return directory.file(AttachChannel.PROFILE);
  }

  /** Waits a moment, lets the follower read, and returns whether to go on. */
  public boolean follow(Follower follower) throws IOException {
    return !hasEnded(follower) && !isInterrupted();
  }

  private boolean hasEnded(Follower follower) throws IOException {
    LockSupport.parkNanos(POLL_NANOS);
    boolean exited = hasExited();
    List<String> replies = replies();
    messages =
        replies.stream()
            .filter(line -> !List.of(AttachChannel.ARRIVED, AttachChannel.LEFT).contains(line))
            .toList();
    follower.catchUp();
    return exited || replies.contains(AttachChannel.LEFT);
  }

  /**
   * Ends the recording, and lets the follower read its last blocks. Another Ctrl-C ends the wait
   * for them.
   */
  public void finish(Follower follower) throws IOException {
    directory.write(AttachChannel.STOP, new byte[] {1});
    int before = interrupts.get();
    long end = System.nanoTime() + ANSWER_NANOS;
    while (!hasEnded(follower)) {
      if (interrupts.get() > before || System.nanoTime() - end > 0) {
        break;
      }
    }
    present = false;
  }

  @Override
  public void close() throws IOException {
    try (signals;
        directory) {
      // The next attach would find an agent that is still leaving in its way.
      if (present) {
        finish(() -> {});
      }
    } finally {
      heart.shutdown();
    }
  }
}
