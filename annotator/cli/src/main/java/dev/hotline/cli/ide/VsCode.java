package dev.hotline.cli.ide;

import static dev.hotline.cli.ide.TasksJson.quoted;
import static java.util.stream.Collectors.joining;

import dev.hotline.cli.system.OperatingSystem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Tasks. VS Code has no variable for a class path, so the project's build tool runs the program.
 */
final class VsCode {
  private static final String OPEN_FILE = "${file}";
  private static final String TASK =
      """
      {
        "label": %s,
        "type": "process",
        "command": %s,
        "args": [%s],
        "options": {"cwd": "${workspaceFolder}"},
        "problemMatcher": %s
      }
      """;
  private static final String MATCHER =
      """
      {
          "owner": "hotline",
          "source": "hotline",
          "severity": "info",
          "fileLocation": "absolute",
          "pattern": {"regexp": "^(.+):(\\\\d+): info: (.*)$", "file": 1, "line": 2, "message": 3}
        }\
      """;

  private static final List<String> GRADLE_FILES =
      List.of("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts");

  private VsCode() {}

  static String configure(ProjectFiles project, Launcher launcher) throws IOException {
    List<String> annotate = new ArrayList<>(List.of(launcher.java()));
    annotate.addAll(launcher.annotate());
    List<String> tasks =
        List.of(
            task(Launcher.PROFILE, profiling(project, launcher), MATCHER),
            task(Launcher.ANNOTATE, annotate, "[]"));
    TasksJson.merge(project, tasks, launcher);
    return "in VS Code, choose Terminal > Run Task > Hotline: Profile lines, and see the Problems"
        + " panel";
  }

  private static List<String> profiling(ProjectFiles project, Launcher launcher)
      throws IOException {
    List<String> run = new ArrayList<>(launcher.run("quickfix"));
    if (project.has(Pom.FILE)) {
      Pom pom = new Pom(project);
      pom.check();
      run.addAll(List.of("java", "-classpath", "%classpath", pom.mainClass().orElse(OPEN_FILE)));
      return List.of(
          OperatingSystem.current().shell().fileOf(toolOf(project, "mvnw", "mvn"), ".cmd"),
          "--batch-mode",
          "--quiet",
          "process-classes",
          Pom.EXEC,
          "-Dexec.executable=" + launcher.java(),
          "-Dexec.args=" + Launcher.line(run));
    }
    run.add(0, launcher.java());
    run.addAll(
        GRADLE_FILES.stream().anyMatch(project::has)
            ? List.of(toolOf(project, "gradlew", "gradle"), "--console=plain", "run")
            : List.of("java", OPEN_FILE));
    return run;
  }

  private static String toolOf(ProjectFiles project, String wrapper, String installed) {
    return project.has(wrapper) ? "${workspaceFolder}/" + wrapper : installed;
  }

  private static String task(String title, List<String> command, String matcher) {
    String arguments = command.stream().skip(1).map(TasksJson::quoted).collect(joining(", "));
    return TASK.formatted(quoted("Hotline: " + title), quoted(command.get(0)), arguments, matcher);
  }
}
