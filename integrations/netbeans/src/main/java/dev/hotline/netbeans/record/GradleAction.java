package dev.hotline.netbeans.record;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Consumer;
import org.netbeans.api.project.Project;
import org.netbeans.modules.gradle.api.NbGradleProject;
import org.netbeans.modules.gradle.api.execute.RunConfig;
import org.netbeans.modules.gradle.api.execute.RunUtils;
import org.openide.execution.ExecutorTask;

/**
 * Runs a Gradle project's action with an init script. NetBeans's own way to add arguments reaches
 * no test, reaches every code generator, and splits a path at its spaces.
 */
final class GradleAction {
  private static final String SCRIPT = "hotline.gradle";

  private GradleAction() {}

  static boolean suits(RunTarget target) {
    return target.project().map(NbGradleProject::get).isPresent();
  }

  static void start(RunTarget target, RunFolder folder, Consumer<Boolean> ended)
      throws IOException {
    Path script = folder.path().resolve(SCRIPT);
    try (InputStream text = requireNonNull(GradleAction.class.getResourceAsStream(SCRIPT))) {
      Files.copy(text, script);
    }
    Project project = target.project().orElseThrow();
    String command = target.command();
    String line =
        RunUtils.findActionProvider(project, target.context()).findMapping(command).getArgs();
    List<String> words =
        new ArrayList<>(
            List.of(RunUtils.evaluateActionArgs(project, command, line, target.context())));
    // The configuration cache is in the project, and would keep our argument.
    words.addAll(List.of("-I", script.toString(), "--no-configuration-cache"));
    RunConfig run =
        RunUtils.createRunConfig(
            project,
            command,
            "Profile Lines (" + target.name() + ")",
            target.context(),
            null,
            EnumSet.of(RunConfig.ExecFlag.REPEATABLE),
            words.toArray(String[]::new));
    ExecutorTask task = RunUtils.executeGradle(run, "");
    task.addTaskListener(done -> ended.accept(task.result() == 0));
  }
}
