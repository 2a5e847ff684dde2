package dev.hotline.e2e.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Installation;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A command that works alone works under {@code run}, and is recorded. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class EverydayCommandsIT {
  @RegisterExtension final Sandbox box = new Sandbox();

  private Path hotline;

  @BeforeEach
  void install() throws Exception {
    hotline = Installation.in(box, "opt").command();
    box.setVariable("HOTLINE_CLASS_ARCHIVE", "off");
  }

  @Test
  void inheritsDescriptorsLimitsAndVariables() throws Exception {
    Files.writeString(box.file("input"), "text");
    box.script("look", "cat /dev/fd/7; ls /proc/self/fd; ulimit -Sn; env | sort; exec \"$@\"");
    String shell = "ulimit -Sn 999; exec env server.port='8\037\n0' \"$@\" 7<input";
    List<String> command = List.of("./look", Jdks.target().java().toString(), "-version");

    Result alone = box.exec("sh", "-c", shell, "sh", command).succeeded();
    Result run = box.exec("sh", "-c", shell, "sh", hotline, "run", "--", command).succeeded();

    assertThat(run.out().lines().filter(line -> !line.startsWith("JAVA_TOOL_OPTIONS=")))
        .containsExactlyElementsOf(alone.out().lines().toList());
    assertThat(alone.out()).startsWith("text").contains("999");
  }

  @ParameterizedTest
  @ValueSource(strings = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"})
  void collectorInAVariableIsTheProgramsAlone(String name) throws Exception {
    box.setVariable(name, "-XX:+UseParallelGC");

    Result run = run(box.java(Jdks.target(), "-Xlog:gc:stdout:none", "Quiet"));

    assertThat(run.out()).isEqualTo("Using Parallel\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"C", "C.UTF-8"})
  void argumentsAndVariablesKeepTheirBytes(String locale) throws Exception {
    box.setVariable("LC_ALL", locale);
    box.script("dump", "printf '%s|' \"$1\" \"$ODD\" \"$LC_ALL\" | od -c; shift; exec \"$@\"");
    String shell =
        "odd=$(printf 'gr\\303\\266\\303\\237e \\377\\351'); ODD=$odd exec $1 ./dump \"$odd\" \"$2\" -version";
    Path java = Jdks.target().java();

    Result alone = box.exec("sh", "-c", shell, "sh", "", java).succeeded();
    Result run = box.exec("sh", "-c", shell, "sh", hotline + " run --", java).succeeded();

    assertThat(run.out()).isEqualTo(alone.out()).contains("377 351");
  }

  @OnEachJdk
  void mainIsStillTheFirstToSetUpTheJdk(int feature) throws Exception {
    List<String> command = box.java(Jdks.of(feature), "Settings");

    String alone = sameAsAlone(command);

    assertThat(alone).contains("/0.0.0.0", "Settings$Logs", "Kathmandu", "192.0.2.7", "yes");
    assertThat(box.exec(box.java(Jdks.of(feature), Sandbox.agent(""), "Settings")).out())
        .isEqualTo(alone);
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "on"})
  void aotCacheIsUsed(String mode) throws Exception {
    Jdk jdk = Jdks.of(25);
    box.exec(packed(jdk, "-XX:AOTCacheOutput=app.aot")).succeeded();
    String log = "-Xlog:class+load:file=classes.log";

    sameAsAlone(packed(jdk, "-XX:AOTCache=app.aot", "-XX:AOTMode=" + mode, log));

    assertThat(box.file("classes.log")).content().contains("Quiet source: shared objects file");
  }

  @ParameterizedTest
  @CsvSource({
    "17, -XX:ArchiveClassesAtExit=app.jsa",
    "25, -XX:ArchiveClassesAtExit=app.jsa",
    "25, -XX:+AutoCreateSharedArchive -XX:SharedArchiveFile=app.jsa"
  })
  void archiveThatTheProgramMakesServesItLater(int feature, String flags) throws Exception {
    Jdk jdk = Jdks.of(feature);
    assumeTrue(box.exec(jdk.java(), "-Xshare:on", "-version").exit() == 0, "this JDK has no CDS");

    assertThat(run(packed(jdk, List.of(flags.split(" ")))).out()).isEmpty();

    List<String> using = List.of("-Xshare:on", "-XX:SharedArchiveFile=app.jsa");
    sameAsAlone(packed(jdk, using));
    assertThat(box.exec(packed(jdk, using, "-Xlog:class+load")).succeeded().out())
        .contains("Quiet source: shared objects file (top)");
  }

  @OnEachJdk
  void imageOfJavaBaseAloneIsRecorded(int feature) throws Exception {
    Result linked =
        box.exec(Jdks.of(feature).tool("jlink"), "--add-modules", "java.base", "--output", "image");
    assumeTrue(linked.exit() == 0, "this JDK cannot link an image");

    run(List.of(box.file("image/bin/java"), "-cp", box.programs(), "Busy", "requests"));

    assertThat(box.report().total("Busy$Handler.first")).isPositive();
  }

  @OnEachJdk
  void checksOfJniFindNothing(int feature) throws Exception {
    sameAsAlone(box.java(Jdks.of(feature), "-Xcheck:jni", "Split", 300));
  }

  /** Archives take classes from jars alone. */
  private List<Object> packed(Jdk jdk, Object... flags) throws Exception {
    if (!Files.exists(box.file("app.jar"))) {
      box.exec(jdk.tool("jar"), "cf", "app.jar", "-C", box.programs(), "Quiet.class").succeeded();
    }
    return List.of(jdk.java(), flags, "-cp", "app.jar", "Quiet");
  }

  private String sameAsAlone(List<?> command) throws Exception {
    String alone = box.exec(command).succeeded().out();
    assertThat(run(command).out()).isEqualTo(alone);
    return alone;
  }

  private Result run(List<?> command) throws Exception {
    Result run = box.exec(hotline, "run", "--", command).succeeded();
    assertThat(box.report().whole().engine()).isEqualTo(Host.bestEngine());
    return run;
  }
}
