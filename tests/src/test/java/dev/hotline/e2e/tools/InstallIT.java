package dev.hotline.e2e.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Installation;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import java.io.File;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The commands of docs/install.md. */
class InstallIT {
  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  void theDistributionProfilesAProgramAndThenStartsFromAnArchive() throws Exception {
    Installation installed = Installation.in(box, "tools");
    Path hotline = installed.command();
    List<String> files = installed.files();
    assertThat(files).contains("LICENSE", "THIRD-PARTY.txt", "third-party/META-INF/NOTICE");
    box.setVariable("XDG_CACHE_HOME", box.file("my cache").toString());

    for (Running first :
        List.of(box.start(hotline, "--version"), box.start(hotline, "--version"))) {
      assertThat(first.finish().succeeded().err()).isEmpty();
    }
    Result run = box.exec(hotline, "run", "--", box.java(Jdk.CURRENT, "Split", 500)).succeeded();
    assertThat(run.err()).contains("Split.java:28", " hotline annotate");

    box.setVariable("version", "the user's");
    assertThat(box.exec(hotline, "run", "-o", "none", "--", "printenv", "version").out())
        .isEqualTo("the user's\n");

    File archives = box.file("my cache/hotline/classes").toFile();
    box.start("cat")
        .await(
            "the archive", () -> archives.list((in, name) -> name.matches("making.*")).length == 0);
    assertThat(Files.readAllLines(installed.orders())).singleElement().asString().contains("-n 19");

    // The script's own JVM takes no flags from variables, so a shell adds this one as it starts.
    String logging =
        "exec() { j=$1; shift; command exec \"$j\" -Xlog:class+load:file=loaded \"$@\"; }; . \"$0\"";
    Host.assumeInstalled("bash");
    Result listing =
        box.exec("bash", "-c", logging, hotline, "annotate", "-d", box.programs()).succeeded();
    assertThat(listing.out()).containsPattern("\\d+ +[\\d.]+ : +x = \\(x \\^ x");
    List<String> loaded = Files.readAllLines(box.file("loaded"));
    assertThat(loaded)
        .filteredOn(line -> !line.contains("shared objects file"))
        .as("classes that the archive lacks")
        .hasSizeLessThan(loaded.size() / 10);

    File archive = archives.listFiles((in, name) -> name.endsWith(".jsa"))[0];
    assertThat(archive.setWritable(true)).isTrue();
    try (RandomAccessFile damaged = new RandomAccessFile(archive, "rw")) {
      damaged.seek(damaged.length() / 10);
      damaged.write(new byte[(int) damaged.length() / 2]);
    }
    assertThat(box.exec(hotline, "annotate", "-d", box.programs())).isEqualTo(listing);
    assertThat(installed.files()).isEqualTo(files);
  }

  @Test
  @Smoke
  void theLauncherRunsFromAnyPathWithNoArchiveAndSaysWhatElseItLacks() throws Exception {
    Installation installed = Installation.in(box, "my tools & 100%");
    Path hotline = installed.command();

    Result version = box.exec("env", "-u", "HOME", hotline, "--version").succeeded();
    assertThat(version.out())
        .matches(
            "hotline " + Pattern.quote(Installation.VERSION) + " \\(commit " + commit() + "\\)\n");
    assertThat(box.exec("env", "HOME=" + installed.orders(), hotline, "--version"))
        .isEqualTo(version);
    assertThat(version.err()).isEmpty();
    List<String> program = box.java(Jdk.CURRENT, "Split", 200);
    Result run =
        box.exec(
            "env",
            "XDG_CACHE_HOME=" + box.file("cache"),
            "HOTLINE_CLASS_ARCHIVE=off",
            "linked/hotline",
            "run",
            "--",
            program);
    assertThat(run.succeeded().err()).contains("Split.java:28", " linked/hotline annotate");
    assertThat(box.file("cache/hotline/classes")).doesNotExist();
    assertThat(installed.orders()).isEmptyFile();

    assertThat(box.exec("env", "JAVA_HOME=" + box.file(""), hotline, "--version").refusal(1))
        .contains("set JAVA_HOME");
    box.script("bin/java", "echo 'openjdk full version \"11.0.2+9\"' >&2");
    assertThat(box.exec("env", "-u", "JAVA_HOME", hotline, "--version").refusal(1))
        .contains("too old");
    assertThat(box.exec("sh", Files.copy(hotline, box.file("bin/copy")), "--version").refusal(1))
        .contains("link to this script");
  }

  @Test
  void theManualLinksOnlyToFilesOfTheDistribution() throws Exception {
    Installation installed = Installation.in(box, "tools");
    List<Path> linked = new ArrayList<>();
    for (String name : installed.files()) {
      if (name.endsWith(".md")) {
        Path page = installed.home().resolve(name);
        Matcher link = Pattern.compile("]\\((?!https:)([^)#]+)").matcher(Files.readString(page));
        link.results().forEach(found -> linked.add(page.resolveSibling(found.group(1))));
      }
    }
    assertThat(linked).isNotEmpty().allSatisfy(file -> assertThat(file).exists());
  }

  @Test
  void theLauncherNeedsOnlyBusyBoxAndPassesOnAnyVariable() throws Exception {
    Host.assumeInstalled("busybox");
    Path hotline = Installation.in(box, "tools").command();
    box.exec("sh", "-c", "mkdir box && busybox --install -s box").succeeded();
    box.setVariable("PATH", box.file("box").toString());
    box.setVariable("HOTLINE_CLASS_ARCHIVE", "off");
    String value = "it's\n$HOME\037\\\n";
    box.setVariable("server.name", value);

    Result run = box.exec(box.file("box/sh"), hotline, "run", "--", "env").succeeded();

    assertThat(run.out()).contains("server.name=" + value + "\n");
  }

  /** A pattern for one of the checkout's last commits: there may be new ones since the build. */
  private String commit() throws Exception {
    if (!Files.exists(Sandbox.CHECKOUT.resolve(".git"))) {
      return "unknown";
    }
    Host.assumeInstalled("git");
    ProcessBuilder git = new ProcessBuilder("git", "log", "-50", "--abbrev=12", "--format=%h");
    Result log = new Running(git, box.temporary()).finish();
    return log.exit() == 0
        ? "(" + log.out().strip().replace('\n', '|') + ")(, modified)?"
        : "unknown";
  }

  @Test
  void theJarAloneProfilesAProgramOnTheNewestJdkWithNoWarning() throws Exception {
    Jdk jdk = Jdks.of(25);
    Path jar =
        Files.copy(
            Sandbox.CHECKOUT.resolve("annotator/target/hotline.jar"), box.file("hotline.jar"));

    Result run = box.exec(jdk.java(), "-jar", jar, "run", "--", box.java(jdk, "Split", 300));

    assertThat(run.succeeded().err()).contains("Split.java:28").doesNotContain("WARNING");
  }
}
