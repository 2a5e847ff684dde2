package dev.hotline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.cli.command.Console;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** Records a small program and views its profile, to load the classes that commands need. */
final class Rehearsal {
  private static final List<String> VIEWS =
      List.of(
          "report",
          "report --format json",
          "annotate --source -t 1",
          "annotate --source -o listings",
          "annotate --assembly",
          "annotate --html page.html",
          "diff profile.hotline profile.hotline",
          "export --format collapsed");

  private static final int STEPS = 2_000_000;

  private Rehearsal() {}

  /**
   * Runs the commands in this JVM.
   *
   * @param program the command that starts {@link #main}
   */
  static void perform(Path directory, List<String> program) throws IOException {
    // A listing needs some text to stand for the program's source.
    Path source = directory.resolve(Rehearsal.class.getName().replace('.', '/') + ".java");
    Files.createDirectories(source.getParent());
    Files.writeString(
        source,
        "package %s;\nclass Rehearsal {%s}\n"
            .formatted(Rehearsal.class.getPackageName(), "\n".repeat(100)));

    OutputStream nowhere = OutputStream.nullOutputStream();
    Map<String, String> environment =
        Map.of("HOME", directory.toString(), "XDG_CACHE_HOME", directory.toString());
    Console console =
        new Console(
            nowhere, new PrintStream(nowhere, true, UTF_8), directory, environment, "hotline");
    List<String> run = new ArrayList<>(List.of("run", "--"));
    run.addAll(program);
    Main.run(run, console);
    VIEWS.forEach(view -> Main.run(List.of(view.split(" ")), console));
  }

  /** The program: long enough for the JIT to compile, with calls, allocation and arithmetic. */
  public static void main(String[] args) {
    Random random = new Random(0);
    Map<Integer, Long> sums = new TreeMap<>();
    for (long step = 1; step <= STEPS; step++) {
      sums.merge(random.nextInt(1000), random.nextLong() / step, Long::sum);
    }
  }
}
