package dev.hotline.agent.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.StringTokenizer;

/** How this process stands to its limit of file descriptors, from Linux's {@code /proc}. */
public final class FileDescriptors {
  private static final long UNKNOWN = Long.MAX_VALUE;

  private final Path self;
  private final long limit;

  FileDescriptors(Path self) {
    this.self = self;
    // The hard limit, to which async-profiler raises the soft one if HotSpot has not.
    long hard = number("limits", "Max open files", 1);
    this.limit = hard > 0 ? hard : UNKNOWN;
  }

  /** {@link Long#MAX_VALUE} where the system does not tell. */
  public long limit() {
    return limit;
  }

  /**
   * Whether the process has had a large part of them open: over a quarter to over a half, since the
   * kernel doubles its table when that is full. It is cheap however many are open, and stays true.
   */
  public boolean runShort() {
    // With none left, the file cannot be opened.
    return limit != UNKNOWN && number("status", "FDSize:", 0) > limit / 2;
  }

  /** Whether one more for each thread would take over half of them. */
  public boolean areTooFewForThreads() {
    return limit != UNKNOWN && number("status", "Threads:", 0) > limit / 2;
  }

  private long number(String file, String label, int column) {
    try (InputStream in = new FileInputStream(self.resolve(file).toFile())) {
      String text = new String(in.readAllBytes(), ISO_8859_1);
      int start = text.indexOf("\n" + label);
      if (start < 0) {
        return 0;
      }
      StringTokenizer words = new StringTokenizer(text.substring(start + 1 + label.length()));
      for (int i = 0; i < column; i++) {
        words.nextToken();
      }
      return Long.parseLong(words.nextToken());
    } catch (IOException | NumberFormatException e) {
      return UNKNOWN;
    }
  }
}
