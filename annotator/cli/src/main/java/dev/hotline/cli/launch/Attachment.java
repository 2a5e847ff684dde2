package dev.hotline.cli.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.agent.AgentOptions;
import dev.hotline.agent.AttachChannel;
import dev.hotline.agent.StartMode;
import dev.hotline.cli.system.AttachPort;
import dev.hotline.cli.system.ChannelDirectory;
import dev.hotline.cli.system.Signals;
import dev.hotline.cli.system.TargetJvm;
import dev.hotline.format.ProfileFile;
import dev.hotline.util.ExplainedException;
import dev.hotline.util.Failures;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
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
  private static final int MAX_ARGUMENT_BYTES = 1024;
  private static final int MAX_REPLY_BYTES = 1 << 14;

  private final TargetJvm target;
  private final Map<String, String> environment;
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

  private Attachment(TargetJvm target, Map<String, String> environment) throws IOException {
    this.environment = environment;
    this.target = target;
    this.handle = ProcessHandle.of(target.pid());
    this.directory = target.openChannel(List.of(entryLibrary, entryJar));
  }

  /**
   * Loads the agent, and returns when it has arrived.
   *
   * @throws IOException with the cause and the remedy
   */
  public static Attachment open(
      TargetJvm target, AgentOptions options, StartMode mode, Map<String, String> environment)
      throws IOException {
    try {
      Attachment attachment = new Attachment(target, environment);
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
    // On Windows, a program that has started us has no signal to send, and can only kill us.
    if (Boolean.getBoolean("hotline.stopWithInput")) {
      Thread reader = new Thread(this::awaitEndOfInput, "input");
      reader.setDaemon(true);
      reader.start();
    }
    beat();
    heart.execute(this::keepBeating);
    directory.write(AttachChannel.JAR, AgentJar.bytes());
    directory.write(AttachChannel.PROFILE, ProfileFile.header());
    Path there = directory.inTarget();
    String request = AttachChannel.request(there, options, mode);
    // The JVM would hang up without a word.
    if ((there.resolve(entryJar) + "=" + request).getBytes(UTF_8).length > MAX_ARGUMENT_BYTES) {
      throw new ExplainedException(
          "the options are longer than a JVM takes in an attach; give fewer patterns to --count");
    }
    AttachPort port = target.connect();
    Optional<byte[]> library = options.needsJavaAgent() ? Optional.empty() : AgentJar.library();
    // The target's /tmp may be mounted noexec.
    if (library.isEmpty() || !port.loadLibrary(place(entryLibrary, library.get()), request)) {
      boolean retransforms = mode != StartMode.OBSERVING || options.counts();
      port.loadAgent(place(entryJar, AgentJar.entry(tag, retransforms)), request);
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

  private void awaitEndOfInput() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      // That ends it too.
    }
    interrupts.incrementAndGet();
  }

  /** Returns the path by which the target reads an entry. */
  private Path place(String entry, byte[] bytes) throws IOException {
    if (directory.holds(entry)) {
      directory.write(entry, bytes);
      return directory.inTarget().resolve(entry);
    }
    // Another target may have the file open, so one name never has two contents.
    String name = Integer.toHexString(Arrays.hashCode(bytes)) + "-" + entry;
    return AgentJar.putBeside(AgentJar.unpack(environment), name, bytes);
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
    return !target.isAlive() || handle.filter(ProcessHandle::isAlive).isEmpty();
  }

  public boolean isInterrupted() {
    return interrupts.get() > 0;
  }

  /**
   * The profile that the agent appends to, among the target's temporary files. It closes with this.
   */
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
