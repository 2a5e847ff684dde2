package dev.hotline.e2e.tools;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.BuildTools;
import dev.hotline.e2e.harness.SampleProject;
import dev.hotline.e2e.harness.Sandbox;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The commands of docs/build-tools.md. */
class BuildToolsIT {
  // Maven's own JVM makes for a large profile, which is slow to read.
  private static final List<String> RUN =
      List.of("run", "--interval", "4ms", "--no-code", "--format", "none", "--");
  private static final String TEST =
      "class %s { @org.junit.jupiter.api.Test void sells() { com.acme.Shop.main(new String[0]); } }";

  @RegisterExtension final Sandbox box = new Sandbox();

  private SampleProject withTwoTests() throws Exception {
    SampleProject shop = SampleProject.withMaven(box);
    for (String name : List.of("OneTest", "TwoTest")) {
      shop.write("src/test/java/" + name + ".java", TEST.formatted(name));
    }
    return shop;
  }

  private List<String> mainClassesIn(Path profile) throws Exception {
    return box.report(profile).whole().rows("recordings").stream()
        .map(recording -> recording.get("mainClass").asText())
        .toList();
  }

  private void assertHotLineFirst(SampleProject shop, Path profile, String... view)
      throws Exception {
    assertThat(box.hotline("report", "--format", "quickfix", view, profile).succeeded().out())
        .startsWith(shop.hotPlace() + ": info: ");
  }

  @Test
  void surefiresForksAreRecordedWithMavenOrAlone() throws Exception {
    SampleProject shop = withTwoTests();
    BuildTools.in(
        box, shop.root(), box.hotlineCommand(RUN, "mvn", "-B", "test", "-DreuseForks=false"));

    Path profile = shop.path("profile.hotline");
    assertThat(mainClassesIn(profile)).hasSize(2).allMatch(name -> name.contains("surefire"));
    assertThat(box.report("--all-jvms", profile).whole().rows("recordings")).hasSize(3);
    assertHotLineFirst(shop, profile);

    // With the agent in argLine, Maven is left out.
    String agent = box.hotline("agent-path").succeeded().out().strip();
    String argLine = "-DargLine='-javaagent:" + agent + "=output=target/%p.hotline'";
    BuildTools.in(box, shop.root(), "mvn", "-B", "surefire:test", "-DreuseForks=false", argLine);

    assertThat(mainClassesIn(shop.path("target")))
        .hasSize(2)
        .allMatch(name -> name.contains("surefire"));
    assertHotLineFirst(shop, shop.path("target"));
  }

  @Test
  void runRecordsTheProgramOfExecExec() throws Exception {
    SampleProject shop = SampleProject.withMaven(box);
    List<String> maven =
        List.of(
            "mvn",
            "-B",
            "compile",
            "exec:exec",
            "-Dexec.executable=java",
            "-Dexec.args=-cp %classpath " + SampleProject.MAIN);
    BuildTools.in(box, shop.root(), box.hotlineCommand(RUN, maven));

    assertThat(mainClassesIn(shop.path("profile.hotline"))).containsExactly(SampleProject.MAIN);
    assertHotLineFirst(shop, shop.path("profile.hotline"));
  }

  @Test
  void aProgramInMavensOwnJvmIsShownBesideTheTests() throws Exception {
    SampleProject shop = withTwoTests();
    BuildTools.in(box, shop.root(), box.hotlineCommand(RUN, "mvn", "-B", "test", "exec:java"));

    assertThat(mainClassesIn(shop.path("profile.hotline"))).hasSize(2);
    assertHotLineFirst(shop, shop.path("profile.hotline"));
  }

  @Test
  void runRecordsEachForkOfABenchmark() throws Exception {
    SampleProject shop = SampleProject.in(box, "my shop");
    Path benchmark =
        shop.write(
            "src/main/java/com/acme/Prices.java",
            """
            package com.acme;
            public class Prices {
              @org.openjdk.jmh.annotations.Benchmark
              public long price() { return Shop.price(System.nanoTime()); }
            }
            """);
    String jmh = BuildTools.classPath("jmh-", "jopt-simple", "commons-math3");
    Path generated = Files.createDirectories(shop.path("target/generated-sources/annotations"));
    Path classes =
        shop.compile("-cp", jmh, "-processorpath", jmh, "-s", "" + generated, "" + benchmark);
    box.hotline(
            RUN,
            Jdk.CURRENT.java(),
            "-Djava.io.tmpdir=" + box.temporary(),
            "-cp",
            classes + File.pathSeparator + jmh,
            "org.openjdk.jmh.Main",
            "-f 2 -wi 0 -i 1 -r 700ms -foe true".split(" "))
        .succeeded();

    Path profile = box.file("profile.hotline");
    assertThat(mainClassesIn(profile)).filteredOn(name -> name.endsWith("ForkedMain")).hasSize(2);
    assertHotLineFirst(shop, profile, "--thread", "*jmh-worker*");
    assertThat(box.report().rows("own"))
        .extracting(row -> row.required("file").asText())
        .contains("com/acme/Prices.java")
        .noneMatch(file -> file.contains("jmh"));
    assertThat(box.hotline("annotate", "--inclusive", "--include-file", "*_jmhTest.java").out())
        .contains(generated.toString(), "blackhole.consume(")
        .doesNotContain("WARNING");
  }
}
