package dev.hotline.e2e.systems;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Installation;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The distribution's {@code hotline.cmd}, on Windows or with a JDK for Windows under Wine. */
@EnabledOnOs({OS.LINUX, OS.WINDOWS})
class WindowsIT {
  private static final String VARIABLE = "HOTLINE_TEST_WINDOWS_JDK";
  private static final boolean IS_WINE = OS.LINUX.isCurrentOs();

  @RegisterExtension final Sandbox box = new Sandbox();

  private Path home;
  private Path installed;
  private int scripts;

  private static String spelled(Path path) {
    return IS_WINE ? "Z:" + path.toString().replace('/', '\\') : path.toString();
  }

  @BeforeEach
  void install() throws Exception {
    if (IS_WINE) {
      assumeTrue(System.getenv(VARIABLE) != null, "$" + VARIABLE + " names no JDK for Windows");
      Host.assumeInstalled("wine");
      box.setVariable("WINEPREFIX", box.file("wine").toString());
      box.setVariable("WINEDEBUG", "-all");
    } else {
      System.getenv().forEach(box::setVariable);
    }
    home = IS_WINE ? Path.of(System.getenv(VARIABLE)) : Jdk.CURRENT.home();
    String name = "hotline-" + Installation.VERSION;
    Path zip = Sandbox.CHECKOUT.resolve("dist/target/" + name + ".zip");
    box.exec(Jdk.CURRENT.tool("jar"), "xf", zip).succeeded();
    installed = Files.move(box.file(name), box.file("my tools (x86)"));
  }

  @AfterEach
  void stopWine() throws Exception {
    if (IS_WINE && installed != null) {
      box.exec("wineserver", "-k");
    }
  }

  /** Starts a line of cmd, as if the user had installed the JDK and Hotline. */
  private Running start(String line) throws Exception {
    List<String> lines =
        List.of(
            "@echo off",
            "set \"JAVA_HOME=" + spelled(home) + "\"",
            "set \"PATH=%JAVA_HOME%\\bin;" + spelled(installed) + "\\bin;%PATH%\"",
            "set \"LOCALAPPDATA=" + spelled(box.file("local data")) + "\"",
            "set \"TMP=" + spelled(box.temporary()) + "\"",
            "set \"CLASSPATH=" + spelled(box.programs()) + "\"",
            line);
    String name = "line" + scripts++ + ".cmd";
    Files.writeString(box.file(name), String.join("\r\n", lines) + "\r\n");
    return box.start(IS_WINE ? List.of("wine") : List.of(), "cmd", "/c", name);
  }

  private Result hotline(String words) throws Exception {
    return start("hotline " + words).finish();
  }

  @Test
  void recordsAndShowsAProgram() throws Exception {
    String from = " -d \"" + spelled(box.programs()) + "\" \"a, b.hotline\"";

    Result run = hotline("run -o \"a, b.hotline\" -- java Ending exit").exited(3);

    assertThat(run.err())
        .contains("engine jfr", "Split.java:", "lines are the JVM's own", " \"a, b.hotline\"")
        .doesNotContain("coarse");
    assertThat(box.file("local data/hotline")).isNotEmptyDirectory();
    assertThat(box.report("a, b.hotline").json().toString()).contains("Split.java");
    assertThat(hotline("annotate --source" + from).succeeded().out())
        .containsPattern("\\d+ +[\\d.]+ : +x = \\(x \\^ x");
    hotline("annotate --html page.html" + from).succeeded();
    assertThat(box.file("page.html")).content().contains("</html>");

    Result compared =
        hotline("compare --runs 1 \"java Split 300\" \"echo own words&& java Split 300\"");
    assertThat(compared.succeeded().err()).contains("own words");
    assertThat(compared.out()).doesNotContain("own words");
    assertThat(hotline("diff compared\\before.hotline compared\\after.hotline").succeeded().out())
        .contains("before.hotline");
  }

  @Test
  void aBatchFileGetsItsArgumentsAndTheUsersOptions() throws Exception {
    Files.writeString(box.file("app"), "#!/bin/sh\n");
    Files.writeString(box.file("app.cmd"), "@java Echo 0 %*\r\n@java Ending exit\r\n");

    // Wine's cmd expands a line twice.
    Result run =
        start(
                "set JAVA_TOOL_OPTIONS=-Downer=ann\r\n"
                    + "hotline run -- app \"a b\" \"x&y\" \"q\"\"r\" \"a^b\" \"!OS!\" \"*\" "
                    + (IS_WINE ? "5" : "\"%%OS%%\""))
            .finish();

    assertThat(run.exited(3).out())
        .contains("0|a b|x&y|q\"r|a^b|!OS!|*|" + (IS_WINE ? "5" : "%OS%"));
    assertThat(run.err()).contains("Split.java:", "append\" -Downer=ann");
  }

  @Test
  void wildcardsAreTheProgramsToExpand() throws Exception {
    Files.createDirectories(box.file("my dir"));
    Files.createDirectories(box.file("lib"));
    for (String name : List.of("a.txt", "b.txt", "my dir/c.txt")) {
      Files.createFile(box.file(name));
    }
    for (String name : List.of("Echo", "Split")) {
      Path jar = box.file("lib/" + name + ".jar");
      box.exec(Jdk.CURRENT.tool("jar"), "cf", jar, "-C", box.programs(), name + ".class")
          .succeeded();
    }
    String echo = "-- java -cp lib\\* Echo 0 *.txt \"*.txt\"";

    assertThat(hotline("run " + echo).succeeded().out()).contains("0|a.txt|b.txt|*.txt");
    assertThat(hotline("run " + echo + " \"my dir\"\\*.txt").succeeded().out())
        .contains("0|a.txt|b.txt|*.txt|my dir\\c.txt");
    hotline("run -o split.hotline -- java -cp lib\\* Split 300").succeeded();
    assertThat(hotline("report s*.hotline").succeeded().out()).contains("Split.java:");
  }

  @Test
  void theProgramCanRemoveTheOutput() throws Exception {
    Files.createDirectory(box.file("target"));

    // Wine deletes a file only when it is closed. Moving one takes the same right.
    String removal = IS_WINE ? "move target\\p.hotline" : "clean target";

    Result run = hotline("run -o target\\p.hotline -- java Ending " + removal).succeeded();

    assertThat(run.out()).contains("gone");
    assertThat(run.err()).contains("written anew");
    assertThat(box.report("target/p.hotline").json().toString()).contains("Split.java");
  }

  @Test
  void listsAttachesAndLeavesNothing() throws Exception {
    Running target = start("java Busy loop").awaitOutput("warm");

    assertThat(hotline("ps").succeeded().out()).containsPattern("(?m)^ *\\d+ .* Busy$");
    assertThat(hotline("attach Busy --duration 1s").succeeded().err()).contains("Busy.java:");
    assertThat(hotline("top Busy --duration 1s").succeeded().out())
        .contains("Busy.java:")
        .doesNotContain("\033");

    assertThat(box.temporary()).isDirectoryNotContaining("glob:**hotline*");
    target.finish().succeeded();
  }

  @Test
  @EnabledOnOs(
      value = OS.LINUX,
      disabledReason = "it needs a terminal to type into, and Linux's profile")
  void ctrlCKeepsTheLastSamplesAndAProfileOfLinuxOpens() throws Exception {
    Host.assumeInstalled("script");
    // Wine's cmd would end at Ctrl-C, and take the terminal with it.
    String line =
        "exec wine '%1$s' -jar '%2$s' run -- '%1$s' -cp '%3$s' Ending wait"
            .formatted(
                spelled(home.resolve("bin/java.exe")),
                spelled(installed.resolve("lib/hotline.jar")),
                spelled(box.programs()));
    Running run = box.start("script", "-qec", line, "/dev/null").awaitOutput("waiting");

    assertThat(run.type("\003").awaitOutput("saved").finish().exited(130).out())
        .contains("Split.java:");

    box.hotline("run", "--", box.java(Jdk.CURRENT, "Split", 300)).succeeded();
    hotline("report --format json >windows.json").succeeded();
    String json = Files.readString(box.file("windows.json"));
    assertThat(ParsedReport.parse(json.substring(json.indexOf('{'))).json().get("lines"))
        .isNotEmpty()
        .isEqualTo(box.report().json().get("lines"));
  }
}
