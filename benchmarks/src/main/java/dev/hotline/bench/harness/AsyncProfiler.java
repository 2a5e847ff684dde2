package dev.hotline.bench.harness;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** async-profiler, loaded with the JVM so that all compiled code has its full debug records. */
public final class AsyncProfiler implements Profiler {
  private static final String LIBRARY = "libasyncProfiler.so";
  private static final String RECORDING = "async-profiler.jfr";

  @Override
  public Map<String, Path> profile(Jdk jdk, List<String> program, WorkDirectory work)
      throws IOException, InterruptedException {
    Path library = unpack(work.file(""));
    // For a user other than root, event=cpu silently drops to one sample per kernel tick.
    String event = isMac() ? "cpu" : "cpu-clock,alluser";
    String agent =
        "-agentpath:" + library + "=start,event=" + event + ",interval=1ms,jfr,file=" + RECORDING;
    work.run(jdk.command(List.of(agent), program));
    return Map.of("async-profiler", JfrConverter.collapse(work.file(RECORDING)));
  }

  private static boolean isMac() {
    return System.getProperty("os.name").startsWith("Mac");
  }

  private static String linuxFolder() {
    return System.getProperty("os.arch").equals("aarch64") ? "linux-arm64" : "linux-x64";
  }

  /** Puts its library in a directory, for {@code -agentpath}. */
  public static Path unpack(Path directory) throws IOException {
    String resource = "/" + (isMac() ? "macos" : linuxFolder()) + "/" + LIBRARY;
    try (InputStream packed = AsyncProfiler.class.getResourceAsStream(resource)) {
      if (packed == null) {
        throw new IOException(resource + " is not on the class path; run benchmarks/run");
      }
      Path library = directory.resolve(LIBRARY);
      Files.copy(packed, library);
      return library;
    }
  }
}
