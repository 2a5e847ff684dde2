package dev.hotline.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Hotline itself, unpacked for as long as JMH runs. It works in processes of its own, so that JMH
 * may run on an older JDK, and has no garbage or compiler at work while the next fork is measured.
 */
final class Toolkit {
  private static final Pattern NEW_ENOUGH = Pattern.compile("JAVA_VERSION=\"(1[7-9]|[2-9]\\d)");
  private static @Nullable Toolkit unpacked;

  private final Path java = findJava();
  private final Path directory = Files.createTempDirectory("hotline-jmh").toAbsolutePath();
  private final Path jar = directory.resolve("hotline.jar");
  private final Path empty = directory.resolve("empty.hotline");
  private final String agent;

  private Toolkit() throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::remove));
    try (InputStream in = Toolkit.class.getResourceAsStream("hotline.jar")) {
      if (in == null) {
        throw new IOException(
            "the profiler's resource hotline.jar was left out of this jar; put the jar that"
                + " 'hotline jmh-path' names on the class path");
      }
      Files.copy(in, jar);
    }
    agent = run(new Properties(), "-jar", jar.toString(), "agent-path").strip();
    Properties request = new Properties();
    request.setProperty(Request.EMPTY, empty.toString());
    ask(request);
  }

  static synchronized Toolkit get() throws IOException {
    if (unpacked == null) {
      unpacked = new Toolkit();
    }
    return unpacked;
  }

  private static Path findJava() throws IOException {
    List<Path> homes = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"))));
    if (Runtime.version().feature() >= 17) {
      return homes.get(0).resolve("bin/java");
    }
    homes.add(Path.of(System.getenv().getOrDefault("JAVA_HOME", "")));
    for (String name : System.getenv().getOrDefault("PATH", "").split(File.pathSeparator)) {
      if (Files.exists(Path.of(name, "java"))) {
        homes.add(Path.of(name, "java").toRealPath().resolve("../..").normalize());
      }
    }
    for (Path home : homes) {
      Path release = home.resolve("release");
      if (Files.isRegularFile(release) && NEW_ENOUGH.matcher(Files.readString(release)).find()) {
        return home.resolve("bin/java");
      }
    }
    throw new IOException(
        "reading a profile takes a JDK of version 17 or later; set JAVA_HOME to one (the"
            + " benchmarks may stay on 11)");
  }

  /** A new file that goes when JMH ends. */
  Path newFile() throws IOException {
    return Files.createTempFile(directory, "fork", null);
  }

  /** Makes such a file a profile with no recordings. */
  Path makeEmptyProfile(Path file) throws IOException {
    return Files.write(file, Files.readAllBytes(empty));
  }

  String agentFlag(ProfilerOptions options, Path profile) {
    return "-javaagent:" + agent + "=" + options.forAgent(profile);
  }

  /** Has the agent itself check its options, before any benchmark fails of them. */
  void rehearse(ProfilerOptions options) throws IOException {
    run(new Properties(), agentFlag(options, makeEmptyProfile(newFile())), "-version");
  }

  /** What the {@link Analyst} prints. */
  String ask(Properties request) throws IOException {
    try {
      // Ours is first, since the other may be the user's jar, with its own libraries.
      Path own = Path.of(Toolkit.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      return run(request, "-cp", jar + File.pathSeparator + own, "dev.hotline.jmh.Analyst");
    } catch (URISyntaxException e) {
      throw new IOException("cannot find the profiler's own jar; put it on the class path", e);
    }
  }

  private String run(Properties input, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(List.of(java.toString(), "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    command.add("-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"));
    command.addAll(List.of(arguments));
    Path in = newFile();
    try (OutputStream out = Files.newOutputStream(in)) {
      input.store(out, null);
    }
    Path errors = newFile();
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectInput(in.toFile()).redirectError(errors.toFile());
    // These are meant for the benchmarks.
    builder
        .environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      String said = new String(Files.readAllBytes(errors), UTF_8).strip();
      throw new IOException(said.replaceFirst("(?s)^(?:.*\n)?hotline: ", ""));
    }
    return output;
  }

  private void remove() {
    File[] files = directory.toFile().listFiles();
    for (File file : files == null ? new File[0] : files) {
      file.delete();
    }
    directory.toFile().delete();
  }
}
