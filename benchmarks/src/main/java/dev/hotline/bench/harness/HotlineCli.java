package dev.hotline.bench.harness;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Hotline, with one profile seen both through attribution and as the JVM gave it. */
public final class HotlineCli implements Profiler {
  public static final String ATTRIBUTED = "Hotline";
  public static final String RAW = "`--raw`";
  private static final String PROFILE = "profile.hotline";

  private final String launcher;

  public HotlineCli(Path root) {
    launcher = root.resolve("hotline").toAbsolutePath().toString();
  }

  @Override
  public Map<String, Path> profile(Jdk jdk, List<String> program, WorkDirectory work)
      throws IOException, InterruptedException {
    record(jdk, program, work);
    Map<String, Path> views = new LinkedHashMap<>();
    views.put(ATTRIBUTED, export(work, "attributed.collapsed", List.of()));
    views.put(RAW, export(work, "raw.collapsed", List.of("--raw")));
    return views;
  }

  public void record(Jdk jdk, List<String> program, WorkDirectory work)
      throws IOException, InterruptedException {
    record(jdk, List.of(), program, work);
  }

  /** Returns what the program and Hotline printed. */
  public String record(Jdk jdk, List<String> options, List<String> program, WorkDirectory work)
      throws IOException, InterruptedException {
    List<String> run = command("run", "--interval", "1ms", "-o", PROFILE);
    run.addAll(options);
    run.add("--");
    run.addAll(jdk.command(List.of(), program));
    return work.run(run);
  }

  /** Copies the latest profile to a file, which it replaces. */
  public void keep(WorkDirectory work, Path file) throws IOException {
    Files.copy(work.file(PROFILE), file, StandardCopyOption.REPLACE_EXISTING);
  }

  /** Makes a profile that was kept the latest. */
  public void restore(Path file, WorkDirectory work) throws IOException {
    Files.copy(file, work.file(PROFILE), StandardCopyOption.REPLACE_EXISTING);
  }

  public List<String> command(String... arguments) {
    List<String> command = new ArrayList<>(List.of(launcher));
    command.addAll(List.of(arguments));
    return command;
  }

  /** The last line, since the launcher may first say that it builds. */
  public String agentPath(WorkDirectory work) throws IOException, InterruptedException {
    String printed = work.run(command("agent-path"));
    return printed.substring(printed.lastIndexOf('\n') + 1);
  }

  public List<String> attachCommand(long pid, long millis, List<String> options) {
    List<String> attach = command("attach", "" + pid, "--duration", millis + "ms", "-o", PROFILE);
    attach.addAll(options);
    return attach;
  }

  /** The rows that a {@link Scorer} takes, from the latest profile. */
  public List<String> attributed(WorkDirectory work) throws IOException, InterruptedException {
    return Files.readAllLines(export(work, "attributed.collapsed", List.of()));
  }

  /** As {@link #attributed}, with the JVM's own lines. */
  public List<String> raw(WorkDirectory work) throws IOException, InterruptedException {
    return Files.readAllLines(export(work, "raw.collapsed", List.of("--raw")));
  }

  /** The listing of the latest profile's hot machine code. */
  public List<String> assembly(WorkDirectory work, String... view)
      throws IOException, InterruptedException {
    List<String> annotate = command("annotate", "--assembly", PROFILE);
    annotate.addAll(List.of(view));
    return work.run(annotate).lines().toList();
  }

  private Path export(WorkDirectory work, String name, List<String> view)
      throws IOException, InterruptedException {
    List<String> export = command("export");
    export.addAll(view);
    export.addAll(List.of("--format", "collapsed", "--lines", "-o", name, PROFILE));
    work.run(export);
    return work.file(name);
  }

  /** The first command of a new build has an archive made in the background, on our CPUs. */
  public static void awaitClassArchive() throws InterruptedException {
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
