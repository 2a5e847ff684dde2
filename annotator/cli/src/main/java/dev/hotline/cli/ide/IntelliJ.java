package dev.hotline.cli.ide;

import java.io.IOException;
import java.util.List;

/** A group of external tools. IntelliJ keeps each group in a file of the user's configuration. */
final class IntelliJ {
  private static final String FILE = ".hotline/Hotline.xml";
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
        <filter>
          <option name="NAME" value="Hot lines"/>
          <option name="DESCRIPTION" value=""/>
          <option name="REGEXP" value="$FILE_PATH$:$LINE$"/>
        </filter>
      </tool>
      """;

  private IntelliJ() {}

  static String configure(ProjectFiles project, Launcher launcher) throws IOException {
    String profile = Launcher.line(launcher.run("quickfix")) + PROGRAM;
    List<String> tools =
        List.of(
            Xml.fill(TOOL, Launcher.PROFILE, launcher.java(), profile),
            Xml.fill(TOOL, Launcher.ANNOTATE, launcher.java(), Launcher.line(launcher.annotate())));
    Xml file = Xml.open(project, FILE, "<toolSet name=\"Hotline\"/>");
    file.merge(project, tools, tool -> tool.attribute("name"), launcher);
    return "copy that file into tools/ under IntelliJ's configuration directory (on Linux,"
        + " ~/.config/JetBrains/IntelliJIdea<version>/tools/) and restart it; then build, open a"
        + " class with a main method, and choose Tools > Hotline > Profile lines";
  }
}
