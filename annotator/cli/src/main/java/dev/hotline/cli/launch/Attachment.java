package dev.hotline.cli.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.agent.AgentOptions;
import dev.hotline.agent.AttachChannel;
import dev.hotline.agent.StartMode;
import dev.hotline.format.BlockSink;
import dev.hotline.format.ProfileFile;
import dev.hotline.format.ProfileTail;
import dev.hotline.jfr.Unpacker;
import dev.hotline.util.Failures;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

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
  private final ProfileTail tail;
  private final Signals signals = new Signals();
  private final ExecutorService heart = Executors.newSingleThreadExecutor();
  private final AtomicInteger interrupts = new AtomicInteger();
  private List<String> messages = List.of();
  private boolean present;

  private Attachment(TargetJvm target) throws IOException {
    this.target = target;
    this.handle = ProcessHandle.of(target.pid());
    this.directory = new ChannelDirectory(target.process(), List.of(entryLibrary, entryJar));
    this.tail = new ProfileTail(directory.file(AttachChannel.PROFILE));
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
        throw new IOException("the agent did not answer; check that it may write to " + there);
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

  /** Why the agent stopped, if it did so by itself. */
  public List<String> messages() {
    return messages;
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

  /** The room that the recording takes in the target's {@code /tmp}. */
  public long bytes() {
    return tail.position();
  }

  /** Waits a moment, passes on the new blocks, and returns whether to go on. */
  public boolean follow(BlockSink sink) throws IOException {
    return !hasEnded(sink) && !isInterrupted();
  }

  private boolean hasEnded(BlockSink sink) throws IOException {
    LockSupport.parkNanos(POLL_NANOS);
    boolean exited = hasExited();
    List<String> replies = replies();
    messages =
        replies.stream()
            .filter(line -> !List.of(AttachChannel.ARRIVED, AttachChannel.LEFT).contains(line))
            .toList();
    tail.readInto(new Unpacker(sink));
    return exited || replies.contains(AttachChannel.LEFT);
  }

  /** Ends the recording, and passes on its last blocks. Another Ctrl-C ends the wait for them. */
  public void finish(BlockSink sink) throws IOException {
    directory.write(AttachChannel.STOP, new byte[] {1});
    int before = interrupts.get();
    long end = System.nanoTime() + ANSWER_NANOS;
    while (!hasEnded(sink)) {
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
        finish(block -> {});
      }
    } finally {
      heart.shutdown();
    }
  }
}
