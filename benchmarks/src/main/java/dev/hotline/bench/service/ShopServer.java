package dev.hotline.bench.service;

import dev.hotline.bench.harness.Harness;
import dev.hotline.bench.harness.SideBySide;
import dev.hotline.bench.harness.WorkDirectory;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * One running {@code benchmarks/workloads/shop}, in a directory of its own. Closing this ends it.
 */
final class ShopServer implements Closeable {
  final WorkDirectory work = new WorkDirectory();

  private final int port = freePort();
  private final Process process;

  /**
   * Starts it on one CPU.
   *
   * @param java the words up to and with the JVM's flags
   */
  ShopServer(Path jar, List<String> java, int cpu) throws IOException {
    List<String> command = new ArrayList<>(java);
    command.addAll(Harness.FIXED_HEAP);
    // Confined to one CPU, the JVM would pick another collector and other threads.
    command.addAll(List.of("-XX:ActiveProcessorCount=2", "-XX:+UseG1GC"));
    command.addAll(List.of("-jar", jar.toString(), "--server.port=" + port));
    process = work.start(SideBySide.confined(cpu, command), "shop.log");
  }

  /** The shop's own JVM, which a launcher may have started. */
  Optional<ProcessHandle> jvm() {
    return Stream.concat(process.children(), Stream.of(process.toHandle()))
        .filter(it -> it.info().commandLine().orElse("").endsWith("--server.port=" + port))
        .findFirst();
  }

  Load load(IntPredicate goesOn) throws IOException, InterruptedException {
    while (!answers()) {
      if (process.waitFor(200, TimeUnit.MILLISECONDS)) {
        throw new IOException("the shop ended:\n" + Files.readString(work.file("shop.log")));
      }
    }
    return new Load(port, goesOn);
  }

  private boolean answers() {
    try {
      Load.ask(port, 0);
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  /** Ends it in order, and returns the CPU seconds of its JVM's whole life. */
  double stop() throws InterruptedException {
    ProcessHandle jvm = jvm().orElseThrow();
    jvm.destroy();
    Duration used = Duration.ZERO;
    while (!process.waitFor(10, TimeUnit.MILLISECONDS)) {
      used = jvm.info().totalCpuDuration().orElse(used);
    }
    return (double) used.toMillis() / 1000;
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  @Override
  public void close() throws IOException {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
    work.close();
  }
}
