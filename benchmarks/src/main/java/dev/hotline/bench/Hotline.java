package dev.hotline.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Hotline, with one profile seen both through attribution and as the JVM gave it. */
final class Hotline implements Profiler {
  static final String ATTRIBUTED = "Hotline";
  static final String RAW = "`--raw`";
  private static final String PROFILE = "profile.hotline";

  private final String launcher;

  Hotline(Path root) {
    launcher = root.resolve("hotline").toAbsolutePath().toString();
  }

  @Override
  public Map<String, Path> profile(Jdk jdk, List<String> program, Scratch scratch)
      throws IOException, InterruptedException {
    record(jdk, program, scratch);
    Map<String, Path> views = new LinkedHashMap<>();
    views.put(ATTRIBUTED, export(scratch, "attributed.collapsed", List.of()));
    views.put(RAW, export(scratch, "raw.collapsed", List.of("--raw")));
    return views;
  }

  void record(Jdk jdk, List<String> program, Scratch scratch)
      throws IOException, InterruptedException {
    record(jdk, List.of(), program, scratch);
  }

  /** Returns what the program and Hotline printed. */
  String record(Jdk jdk, List<String> options, List<String> program, Scratch scratch)
      throws IOException, InterruptedException {
    List<String> run = command("run", "--interval", "1ms", "-o", PROFILE);
    run.addAll(options);
    run.add("--");
    run.addAll(jdk.command(List.of(), program));
    return scratch.run(run);
  }

  /** Copies the latest profile to a file, which it replaces. */
  void keep(Scratch scratch, Path file) throws IOException {
    Files.copy(scratch.file(PROFILE), file, StandardCopyOption.REPLACE_EXISTING);
  }

  /** Makes a profile that was kept the latest. */
  void restore(Path file, Scratch scratch) throws IOException {
    Files.copy(file, scratch.file(PROFILE), StandardCopyOption.REPLACE_EXISTING);
  }

  List<String> command(String... arguments) {
    List<String> command = new ArrayList<>(List.of(launcher));
    command.addAll(List.of(arguments));
    return command;
  }

  /** The last line, since the launcher may first say that it builds. */
  String agentPath(Scratch scratch) throws IOException, InterruptedException {
    String printed = scratch.run(List.of(launcher, "agent-path"));
    return printed.substring(printed.lastIndexOf('\n') + 1);
  }

  List<String> attachCommand(long pid, long millis, List<String> options) {
    List<String> attach = command("attach", "" + pid, "--duration", millis + "ms", "-o", PROFILE);
    attach.addAll(options);
    return attach;
  }

  /** The rows that a {@link Scorer} takes, from the latest profile. */
  List<String> attributed(Scratch scratch) throws IOException, InterruptedException {
    return Files.readAllLines(export(scratch, "attributed.collapsed", List.of()));
  }

  /** As {@link #attributed}, with the JVM's own lines. */
  List<String> raw(Scratch scratch) throws IOException, InterruptedException {
    return Files.readAllLines(export(scratch, "raw.collapsed", List.of("--raw")));
  }

  /** The listing of the latest profile's hot machine code. */
  List<String> assembly(Scratch scratch, String... view) throws IOException, InterruptedException {
    List<String> annotate = command("annotate", "--assembly", PROFILE);
    annotate.addAll(List.of(view));
    return scratch.run(annotate).lines().collect(Collectors.toList());
  }

  private Path export(Scratch scratch, String name, List<String> view)
      throws IOException, InterruptedException {
    List<String> export = new ArrayList<>(List.of(launcher, "export"));
    export.addAll(view);
    export.addAll(List.of("--format", "collapsed", "--lines", "-o", name, PROFILE));
    scratch.run(export);
    return scratch.file(name);
  }

  /** The first command of a new build has an archive made in the background, on our CPUs. */
  static void awaitClassArchive() throws InterruptedException {
    String cache =
        System.getenv().getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache");
    File archives = new File(cache, "hotline/classes");
    for (int seconds = 0; seconds < 60; seconds++) {
      String[] unfinished = archives.list((directory, name) -> name.startsWith("making"));
      if (unfinished == null || unfinished.length == 0) {
        return;
      }
      Thread.sleep(1000);
    }
  }
}
