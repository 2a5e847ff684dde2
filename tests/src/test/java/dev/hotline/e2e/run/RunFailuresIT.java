package dev.hotline.e2e.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import dev.hotline.format.ProfileFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test begins with two earlier profiles, which only a run with samples may displace. */
class RunFailuresIT {
  @RegisterExtension final Sandbox box = new Sandbox();

  @BeforeEach
  void recordTwice() throws Exception {
    for (String mark : List.of("older", "earlier")) {
      ProfileFile.create(box.file("profile.hotline"));
      Files.writeString(box.file("profile.hotline"), mark, StandardOpenOption.APPEND);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--bogus, 2, unknown option --bogus",
    "--engine=fast, 2, unknown engine 'fast'",
    "--interval=5, 2, is not a time",
    "--event=CPU_CLK_UNHALTED:5, 2, out of range",
    "--output=absent/p.hotline, 1, there is no directory",
    "--output=., 1, it is a directory"
  })
  void wrongOptionIsOneLineAndStartsNothing(String option, int exit, String cause)
      throws Exception {
    Result run = box.hotline("run", option, "--", box.java(Jdks.target(), "Echo", 0));

    assertThat(run.refusal(exit)).contains(cause);
    assertEarlierProfilesAreAllThereIs();
  }

  @Test
  @Smoke
  void commandThatDoesNotExist() throws Exception {
    assertThat(box.hotline("run", "--", "jaba", "Echo").refusal(1)).contains("'jaba'", "PATH");
    assertEarlierProfilesAreAllThereIs();
  }

  @Test
  void noCommand() throws Exception {
    assertThat(box.hotline("run", "--").refusal(2)).contains("no command");
    assertEarlierProfilesAreAllThereIs();
  }

  @ParameterizedTest
  @CsvSource({"NoSuchClass, Could not find or load", "-XX:+NoSuchFlag, Unrecognized VM option"})
  void jvmThatFailsToStartTheProgram(String argument, String complaint) throws Exception {
    Result run = box.hotline("run", "--", box.java(Jdks.target(), argument)).exited(1);

    assertThat(run.err()).contains(complaint);
    assertEarlierProfilesAreAllThereIs();
  }

  @Test
  void sourceThatDoesNotCompile() throws Exception {
    Path source = Files.writeString(box.programs().resolve("Broken.java"), "class Broken {");

    Result run = box.hotline("run", "--", Jdk.CURRENT.java(), source).exited(1);

    assertThat(run.err()).contains("compilation failed");
    assertEarlierProfilesAreAllThereIs();
  }

  @Test
  void commandThatStartsNoJvm() throws Exception {
    assertThat(box.hotline("run", "--", "true").refusal(0)).contains("no JVM was recorded");
    assertEarlierProfilesAreAllThereIs();
  }

  @Test
  void runTooShortToHaveSamples() throws Exception {
    Result run = box.hotline("run", "--interval=10s", "--", box.java(Jdks.target(), "Split", 0));

    assertThat(run.refusal(0)).contains("too short to have samples");
    assertEarlierProfilesAreAllThereIs();
  }

  @Test
  void runThatEndsWithinItsDelay() throws Exception {
    Result run = box.hotline("run", "--delay=1h", "--", box.java(Jdks.target(), "Split", 0));

    assertThat(run.refusal(0)).contains("--delay");
    assertEarlierProfilesAreAllThereIs();
  }

  @Test
  void jdk8IsToldWhatItNeedsAndRunsOn() throws Exception {
    Result run = box.hotline("run", "--", box.java(Jdks.of(8), "Echo", 5)).exited(5);

    assertThat(run.out()).startsWith("5\n");
    assertThat(run.messages()).singleElement().asString().contains("needs JDK 11 or later");
    assertEarlierProfilesAreAllThereIs();
  }

  @Test
  void outputNeverOverwritesASource() throws Exception {
    Path source = box.programs().resolve("Echo.java");
    String text = Files.readString(source);

    Result run = box.hotline("run", "-o", source, "--", box.java(Jdks.target(), "Echo", 0));

    assertThat(run.refusal(1)).contains("is not a Hotline profile");
    assertThat(source).hasContent(text);
  }

  @Test
  void directoryThatIsNotWritable() throws Exception {
    Files.createDirectory(box.file("locked")).toFile().setReadOnly();
    box.dropRoot();

    Result run = box.hotline("run", "-o", "locked/p", "--", box.java(Jdks.target(), "Echo", 0));

    assertThat(run.refusal(1)).contains("is not writable");
  }

  @Test
  @Smoke
  void runWithSamplesKeepsTheEarlierProfileAsOld() throws Exception {
    box.hotline("run", "--", box.java(Jdks.target(), "Split", 100)).succeeded();

    assertThat(box.file("profile.hotline.old")).content().endsWith("earlier");
    assertThat(box.file("").toFile().list()).containsOnly("profile.hotline", "profile.hotline.old");
  }

  private void assertEarlierProfilesAreAllThereIs() {
    assertThat(box.file("").toFile().list()).containsOnly("profile.hotline", "profile.hotline.old");
    assertThat(box.file("profile.hotline")).content().endsWith("earlier");
    assertThat(box.file("profile.hotline.old")).content().endsWith("older");
  }
}
