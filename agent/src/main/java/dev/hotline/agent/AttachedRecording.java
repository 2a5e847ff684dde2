package dev.hotline.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.agent.host.ClassAccess;
import dev.hotline.agent.host.Texts;
import dev.hotline.agent.host.Threads;
import dev.hotline.util.Failures;
import java.io.Closeable;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A recording that lasts while an attaching command wants it. It leaves no thread and no file
 * behind, and its messages go to that command, not to the program's stderr.
 */
final class AttachedRecording {
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
  private static final long EXIT_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(35);

  // The latest of this class loader.
  private static volatile @Nullable Recorder recording;

  private final Path directory;
  private final FileOutputStream replies;

  // Held open, so that they stay this recording's whatever becomes of the directory.
  private final RandomAccessFile heartbeat;
  private final RandomAccessFile stop;

  private final StopSignal exiting = new StopSignal();

  private AttachedRecording(
      Path directory, FileOutputStream replies, RandomAccessFile heartbeat, RandomAccessFile stop) {
    this.directory = directory;
    this.replies = replies;
    this.heartbeat = heartbeat;
    this.stop = stop;
  }

  /** Returns at once, since it runs on the thread that serves every tool's attach. */
  public static final class Entry implements BiConsumer<String, Instrumentation> {
    @Override
    public void accept(String request, Instrumentation instrumentation) {
      start(request, new ClassAccess(instrumentation));
    }

    /** The native library's way in. */
    public void start(String request) {
      start(request, new ClassAccess());
    }

    private static void start(String request, ClassAccess access) {
      Threads.daemon("attach", () -> open(request, access)).start();
    }
  }

  private static void open(String request, ClassAccess access) {
    List<String> parts = Texts.split(request, '\n', 3);
    File directory = new File(parts.get(0)).getAbsoluteFile().getParentFile();
    try (RandomAccessFile heartbeat =
            new RandomAccessFile(new File(directory, AttachChannel.HEARTBEAT), "r");
        RandomAccessFile stop = new RandomAccessFile(new File(directory, AttachChannel.STOP), "r");
        FileOutputStream replies =
            new FileOutputStream(new File(directory, AttachChannel.REPLIES), true)) {
      new AttachedRecording(directory.toPath(), replies, heartbeat, stop)
          .run(parts.get(1), parts.get(2), access);
    } catch (Throwable e) {
      // There is nobody to tell. A command that still waits says that the agent did not answer.
    }
  }

  private void run(String mode, String options, ClassAccess access) {
    reply(AttachChannel.ARRIVED);
    Thread self = Thread.currentThread();
    Thread hook =
        Threads.daemon(
            "shutdown",
            () -> {
              exiting.give();
              Threads.join(self, EXIT_TIMEOUT_NANOS);
            });
    try {
      Runtime.getRuntime().addShutdownHook(hook);
      record(
          new Recorder(
              AgentOptions.parse(options),
              StartMode.values()[Integer.parseInt(mode)],
              access,
              this::reply));
    } catch (Throwable e) {
      reply(Failures.describe(e));
    }
    closeJar();
    boolean removed = removeFiles();
    reply(AttachChannel.LEFT);
    if (!removed) {
      removeOpenFiles();
    }
    // At exit this throws, and ends the thread as well.
    Runtime.getRuntime().removeShutdownHook(hook);
  }

  private boolean removeFiles() {
    File[] files = directory.toFile().listFiles();
    for (File file : files == null ? new File[0] : files) {
      file.delete();
    }
    return directory.toFile().delete() || files == null;
  }

  /**
   * Windows removes no file that we have open. A command that has asked us to stop sees to those,
   * and may attach again at once.
   */
  private void removeOpenFiles() {
    try {
      if (stop.length() == 0) {
        heartbeat.close();
        stop.close();
        replies.close();
        removeFiles();
      }
    } catch (IOException e) {
      // The next attach removes them.
    }
  }

  /** No class can be loaded after this, so a recording that is slow to end keeps it open. */
  private void closeJar() {
    try {
      Recorder latest = recording;
      if ((latest == null || !latest.isRunning())
          && getClass().getClassLoader() instanceof Closeable) {
        ((Closeable) getClass().getClassLoader()).close();
      }
    } catch (IOException e) {
      // It was only read.
    }
  }

  private void record(Recorder recorder) throws IOException {
    if (Recorder.isProcessTaken()) {
      throw new IOException(AttachChannel.BUSY);
    }
    recording = recorder;
    try {
      recorder.start();
      stayWhileWanted(recorder);
    } finally {
      recorder.stop();
    }
  }

  private void stayWhileWanted(Recorder recorder) throws IOException {
    long lastBeat = 0;
    // Counted in polls, so that a pause of this whole JVM, or machine, is not taken for silence.
    for (long silent = 0; silent < AttachChannel.SILENCE_NANOS / POLL_NANOS; silent++) {
      if (stop.length() > 0
          || !recorder.isRunning()
          || !exiting.sleepUntil(System.nanoTime() + POLL_NANOS)) {
        return;
      }
      heartbeat.seek(0);
      long beat = heartbeat.readLong();
      if (beat != lastBeat) {
        lastBeat = beat;
        silent = 0;
      }
    }
    reply("the agent stopped when this command fell silent; do not suspend it while it records");
  }

  private void reply(String line) {
    try {
      replies.write((line + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      // The disk is full, and the command will find that the agent does not answer.
    }
  }
}
