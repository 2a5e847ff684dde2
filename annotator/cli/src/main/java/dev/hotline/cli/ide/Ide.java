package dev.hotline.cli.ide;

import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The IDEs that Hotline can be set up in. */
public enum Ide {
  NETBEANS,
  INTELLIJ,
  ECLIPSE,
  VSCODE,
  NEOVIM,
  HELIX;

  /** Writes the configuration into a project, and says what it did and how to go on. */
  public Outcome setUp(Path directory, Launcher launcher) throws IOException {
    if (!Files.isDirectory(directory)) {
      throw new ExplainedException("there is no directory " + directory + "; name the project's");
    }
    ProjectFiles project = new ProjectFiles(directory.toRealPath());
    String usage =
        switch (this) {
          case NETBEANS -> netBeans(project, launcher);
          case INTELLIJ -> IntelliJ.configure(project, launcher);
          case ECLIPSE -> Eclipse.configure(project, launcher);
          case VSCODE -> VsCode.configure(project, launcher);
          case NEOVIM -> ServerSettings.NEOVIM_USAGE;
          case HELIX -> ServerSettings.HELIX_USAGE;
        };
    String printed =
        switch (this) {
          case NEOVIM -> ServerSettings.neovim(launcher);
          case HELIX -> ServerSettings.helix(launcher);
          default -> "";
        };
    return new Outcome(project.save(), printed, usage, project.warnings());
  }

  private static String netBeans(ProjectFiles project, Launcher launcher) throws IOException {
    if (project.has(Pom.FILE)) {
      return NetBeansMaven.configure(project, launcher);
    }
    if (project.has(NetBeansAnt.FILE)) {
      return NetBeansAnt.configure(project, launcher);
    }
    throw new ExplainedException(
        project.path("") + " has no pom.xml and no build.xml; name a Maven or an Ant project");
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * What setting up came to.
   *
   * @param changes a line for each file
   * @param printed what belongs in a file of the user's that is outside the project
   * @param usage where the actions are in the IDE
   */
  public record Outcome(
      List<String> changes, String printed, String usage, List<String> warnings) {}
}
