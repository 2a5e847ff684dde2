package dev.hotline.e2e.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.ProfileBlocks;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Run.Fact;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunIT {
  @RegisterExtension final Sandbox box = new Sandbox();

  @ParameterizedTest
  @ValueSource(strings = {"ctimer", "jfr", "timer"})
  @Smoke
  void programSeesAndShowsWhatItDoesAlone(String engine) throws Exception {
    List<String> echo = box.java(Jdks.target(), "Echo", 42, "two words", "", "--help", "-o");
    String input = "first\r\nsecond \u00e9 with no newline";

    Result alone = box.start(echo).type(input).finish().exited(42);
    Result profiled =
        box.start(box.hotlineCommand("run", "--engine", engine, "--", echo)).type(input).finish();

    assertThat(profiled.exited(42).out()).isEqualTo(alone.out()).endsWith(input);
    assertThat(profiled.err()).startsWith(alone.err());
  }

  @Test
  @Smoke
  void scriptThatStartsSeveralJvmsGivesOneFile() throws Exception {
    box.script(
        "several", "\"$@\" Ending return\n\"$@\" Split 300 &\n\"$@\" Split 300 &\nwait\nexit 7");

    box.hotline("run", "--", "./several", box.java(Jdks.target())).exited(7);

    assertThat(box.file("").toFile().list()).containsOnly("several", "profile.hotline");
    assertThat(box.report().whole().rows("recordings"))
        .allMatch(recording -> recording.required("samples").asLong() > 0)
        .extracting(recording -> recording.required("mainClass").asText())
        .containsExactly("Ending", "Split", "Split");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void pathsMayHoldSpacesCommasQuotesAndPercentSigns(boolean throughScript) throws Exception {
    boolean unicode = System.getProperty("sun.jnu.encoding").equals("UTF-8");
    String name = "a b,c,,d 'e' \"f\" %p %% %u0041" + (unicode ? "\u00e9\ud83d\udd25" : "");
    Path directory = Files.createDirectory(box.file(name.replace("\ud83d\udd25", "")));
    Path output = directory.resolve(name + "=,");
    box.setVariable("XDG_CACHE_HOME", directory.resolve("cache").toString());
    List<String> program = box.java(Jdks.target(), "-Djava.io.tmpdir=" + directory, "Split", 200);

    box.hotline("run", "-o", output, "--", throughScript ? "env" : List.of(), program).succeeded();

    ParsedReport report = box.report(output).whole();
    assertThat(report.total("Split.main")).isPositive();
    assertThat(report.engine()).isEqualTo(Host.bestEngine());
    assertThat(directory.toFile().list()).containsOnly("cache", name + "=,");
  }

  @Test
  @Smoke
  void profileIsPrivateAndHoldsNoSecret() throws Exception {
    box.setVariable("TOKEN", "secret-variable");
    box.setVariable("JAVA_TOOL_OPTIONS", "-Dtool=secret-option");
    List<String> flags =
        List.of(
            "-Dkey=secret-property", "-XX:OnError=echo secret-command", "-XX:MaxInlineLevel=12");

    box.hotline("run", "--", "env", box.java(Jdks.target(), flags, "Split", 200, "secret-argument"))
        .succeeded();

    Path profile = box.file("profile.hotline");
    assertThat(Files.readString(profile, ISO_8859_1))
        .contains("MaxInlineLevel=12")
        .doesNotContain("secret-");
    assertThat(ProfileBlocks.in(profile).facts().text(Fact.JVM_FLAGS))
        .contains("MaxInlineLevel=12");
    assertThat(Files.getPosixFilePermissions(profile))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void profileHoldsNoStringOfASampledClass() throws Exception {
    Files.writeString(
        box.file("Keeper.java"),
        """
        public class Keeper {
          static String neverCalled() { return "secret-constant"; }
          public static void main(String[] args) {
            for (long end = System.nanoTime() + 300_000_000; System.nanoTime() < end; ) {}
          }
        }""");
    box.exec(Jdks.target().tool("javac"), "Keeper.java").succeeded();

    box.hotline("run", "--", Jdks.target().java(), "-cp", ".", "Keeper").succeeded();

    assertThat(ProfileBlocks.in(box.file("profile.hotline")).all(ClassBytes.class))
        .filteredOn(file -> file.name().equals("Keeper"))
        .singleElement()
        .extracting(file -> new String(file.bytes(), ISO_8859_1), STRING)
        .contains("neverCalled")
        .doesNotContain("secret-");
  }

  @ParameterizedTest
  @ValueSource(ints = {11, 17, 25})
  void sourceLaunchRecordsItsFileAndNotItsArguments(int jdk) throws Exception {
    Path source = Files.createDirectory(box.file("my sources")).resolve("Split.java");
    Files.copy(box.programs().resolve("Split.java"), source);

    Result run =
        box.hotline(
            "run", "--", Jdks.of(jdk).java(), "my sources/Split.java", 500, "secret-argument");

    Path profile = box.file("profile.hotline");
    assertThat(run.succeeded().err()).contains("x = (x ^ x >>> 29)");
    assertThat(ProfileBlocks.in(profile).facts().text(Fact.MAIN_SOURCE))
        .isEqualTo("my sources/Split.java");
    assertThat(Files.readString(profile, ISO_8859_1))
        .contains("my sources/Split.java")
        .doesNotContain("secret-");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void noCodeLeavesTheClassFilesOut(boolean noCode) throws Exception {
    box.hotline(
            "run", noCode ? "--no-code" : List.of(), "--", box.java(Jdks.target(), "Split", 200))
        .succeeded();

    ProfileBlocks recorded = ProfileBlocks.in(box.file("profile.hotline"));
    assertThat(recorded.all(ClassInfo.class)).extracting(ClassInfo::name).contains("Split");
    assertThat(recorded.all(ClassBytes.class).isEmpty()).isEqualTo(noCode);
  }

  @Test
  void delayPutsTheRecordingOff() throws Exception {
    List<String> program = box.java(Jdks.target(), "Late", "profile.hotline");

    Result run = box.hotline("run", "--delay", "1500ms", "--", program).succeeded();

    assertThat(Long.parseLong(run.out().strip())).isGreaterThanOrEqualTo(1500);
    assertThat(box.report().whole().total("Split.spend")).isPositive();
  }
}
