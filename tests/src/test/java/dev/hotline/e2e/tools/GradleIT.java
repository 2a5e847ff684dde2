package dev.hotline.e2e.tools;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.BuildTools;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.SampleProject;
import dev.hotline.e2e.harness.Sandbox;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A real Gradle, whose daemons are the sandbox's own. */
class GradleIT {
  private static final List<String> RUN = List.of("run", "--interval", "4ms", "--no-code", "--");

  @RegisterExtension final Sandbox box = new Sandbox();

  private SampleProject shop;
  private Path profile;

  @BeforeEach
  void writeProject() throws IOException {
    Host.assumeInstalled("gradle");
    box.setVariable("JAVA_HOME", Jdk.CURRENT.home().toString());
    box.setVariable("GRADLE_USER_HOME", box.file("gradle").toString());
    shop = SampleProject.in(box, "my shop & co");
    profile = shop.path("profile.hotline");
    String junit =
        Stream.of(
                BuildTools.classPath("junit-", "opentest4j", "apiguardian")
                    .split(File.pathSeparator))
            .map(jar -> "'" + jar + "'")
            .collect(joining(", "));
    shop.write("settings.gradle", "rootProject.name = 'shop'");
    shop.write(
        "gradle.properties",
        """
        org.gradle.jvmargs=-XX:+UseSerialGC -XX:TieredStopAtLevel=1
        org.gradle.configuration-cache=true
        org.gradle.vfs.watch=false
        """);
    shop.write(
        "build.gradle",
        """
        plugins { id 'application' }
        application { mainClass = 'com.acme.Shop' }
        dependencies { testImplementation files(%s) }
        test { useJUnitPlatform(); environment 'SHOP', 'open' }
        tasks.register('serve', JavaExec) {
          classpath = sourceSets.main.runtimeClasspath
          mainClass = 'com.acme.Server'
        }
        """
            .formatted(junit));
    shop.write(
        "src/test/java/ShopTest.java",
        "class ShopTest { @org.junit.jupiter.api.Test void sells() { com.acme.Shop.main(new String[0]); } }");
    shop.write(
        "src/main/java/com/acme/Server.java",
        """
        package com.acme;
        class Server {
          public static void main(String[] args) throws Exception {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> Shop.main(args)));
            System.out.println("serving");
            Thread.sleep(180_000);
          }
        }
        """);
  }

  /** Each names its log after its process. */
  private List<Long> daemons() throws IOException {
    if (!Files.exists(box.file("gradle/daemon"))) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(box.file("gradle/daemon"))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.matches("daemon-\\d+\\.out\\.log"))
          .map(name -> Long.valueOf(name.replaceAll("\\D", "")))
          .toList();
    }
  }

  @AfterEach
  void endDaemons() throws IOException {
    daemons().stream()
        .flatMap(pid -> ProcessHandle.of(pid).stream())
        .forEach(ProcessHandle::destroyForcibly);
  }

  private Result run(Object... command) throws Exception {
    return BuildTools.in(box, shop.root(), box.hotlineCommand(RUN, command));
  }

  private void assertOnlyTheProgram(String mainClass) throws Exception {
    assertThat(box.report("--all-jvms", profile).whole().rows("recordings"))
        .singleElement()
        .satisfies(it -> assertThat(it.get("mainClass").asText()).endsWith(mainClass));
    assertThat(box.hotline("report", "--format", "quickfix", profile).out())
        .startsWith(shop.hotPlace() + ": info: ");
  }

  @Test
  void oneDaemonServesRecordedBuildsAndOthersAndHasNoAgent() throws Exception {
    run("gradle", "test");
    assertOnlyTheProgram("GradleWorkerMain");
    assertThat(Path.of("/proc/" + daemons().get(0), "maps")).content().doesNotContain("libhotline");

    byte[] tests = Files.readAllBytes(profile);
    assertThat(run("gradle", "test").err())
        .contains("Gradle skipped :test,", "up to date", "--rerun", "nothing was recorded");
    assertThat(profile).hasBinaryContent(tests);

    // This one comes from the configuration cache.
    run("gradle", "test", "--rerun");
    run("gradle", "test", "--rerun");
    assertOnlyTheProgram("GradleWorkerMain");

    run("gradle", "run");
    assertOnlyTheProgram(SampleProject.MAIN);

    byte[] program = Files.readAllBytes(profile);
    assertThat(BuildTools.in(box, shop.root(), "gradle", "test", "--rerun", "run").err())
        .doesNotContain("hotline");
    assertThat(profile).hasBinaryContent(program);

    // The daemon ends the server, whose last work comes after Gradle's command has gone.
    Running server =
        box.start("env", "-C", shop.root(), box.hotlineCommand(RUN, "gradle", "serve"));
    assertThat(server.awaitOutput("serving").signal("TERM").finish().err())
        .contains("Shop.java:" + SampleProject.HOT_LINE)
        .doesNotContain("lacks the end");

    assertThat(daemons()).hasSize(1);
  }

  @Test
  void aScriptThatCallsGradleIsRecordedToo() throws Exception {
    run("sh", "-c", "gradle run");

    assertOnlyTheProgram(SampleProject.MAIN);
  }
}
