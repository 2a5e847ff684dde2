package dev.hotline.bench.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A program that runs while a benchmark attaches to it. Closing this ends it. */
final class TargetProcess implements AutoCloseable {
  private final List<String> command;
  private final Process process;
  private final BufferedReader out;

  TargetProcess(List<String> command, Path log) throws IOException {
    this.command = List.copyOf(command);
    this.process = new ProcessBuilder(command).redirectError(log.toFile()).start();
    this.out = new BufferedReader(new InputStreamReader(process.getInputStream(), UTF_8));
  }

  long pid() {
    return process.pid();
  }

  String nextLine() throws IOException {
    String line = out.readLine();
    if (line == null) {
      throw new IOException(String.join(" ", command) + " ended early");
    }
    return line;
  }

  /** Sends an empty line, and returns the answer. */
  String ask() throws IOException {
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
    return nextLine();
  }

  long cpuNanos() {
    return process.info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
