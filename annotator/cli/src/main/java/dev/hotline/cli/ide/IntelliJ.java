package dev.hotline.cli.ide;

import java.io.IOException;
import java.util.List;

/**
 * A group of external tools. IntelliJ keeps each group in a file of the user's configuration.
 *
 * <p>They print a stack's frames, which its console links by class. An output filter would not do:
 * {@code $FILE_PATH$} takes spaces, but no letter beyond ASCII, and no {@code &}, {@code +} or
 * bracket.
 */
final class IntelliJ {
  private static final String FILE = ".hotline/Hotline.xml";
  // $Classpath$ is the whole project's as one argument, of which Linux takes 128 KiB. Only a run
  // configuration can shorten it, so this shows what one with the agent has recorded.
  private static final String SHOW = "Show hot lines";
  private static final String PROGRAM =
      " \"$JDKPath$/bin/java\" -classpath \"$Classpath$\" $FileClass$";
  private static final String TOOL =
      """
      <tool name="%s" showInMainMenu="true" showInEditor="true" showInProject="true" \
      showInSearchPopup="true" disabled="false" useConsole="true" showConsoleOnStdOut="true" \
      showConsoleOnStdErr="true" synchronizeAfterRun="true">
        <exec>
          <option name="COMMAND" value="%s"/>
          <option name="PARAMETERS" value="%s"/>
          <option name="WORKING_DIRECTORY" value="$ProjectFileDir$"/>
        </exec>
      </tool>
      """;

  private IntelliJ() {}

  static String configure(ProjectFiles project, Launcher launcher) throws IOException {
    String profile = Launcher.line(launcher.run("stack")) + PROGRAM;
    List<String> tools =
        List.of(
            Xml.fill(TOOL, Launcher.PROFILE, launcher.java(), profile),
            Xml.fill(
                TOOL,
                SHOW,
                launcher.java(),
                Launcher.line(launcher.arguments("report", "--format", "stack"))),
            Xml.fill(TOOL, Launcher.ANNOTATE, launcher.java(), Launcher.line(launcher.annotate())));
    Xml file = Xml.open(project, FILE, "<toolSet name=\"Hotline\"/>");
    file.merge(project, tools, tool -> tool.attribute("name"), launcher);
    return "copy that file into tools/ under IntelliJ's configuration directory (on Linux,"
        + " ~/.config/JetBrains/IntelliJIdea<version>/tools/) and restart it; then build, open a"
        + " class with a main method, and choose Tools > Hotline > Profile lines";
  }
}
