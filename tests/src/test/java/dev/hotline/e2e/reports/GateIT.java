package dev.hotline.e2e.reports;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.BuildTools;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.Programs;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Sandbox;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Proves real changes, with {@code compare} and under JMH. */
class GateIT {
  private static final String JMH = BuildTools.classPath("jmh-", "jopt-simple", "commons-math3");
  private static final int FIRST_PART = 7;
  private static final String PARTS =
      """
      package com.acme;
      @org.openjdk.jmh.annotations.State(org.openjdk.jmh.annotations.Scope.Thread)
      public class Parts {
        long seed = 1;
        @org.openjdk.jmh.annotations.Benchmark public long both() {
          long x = seed;
          for (int i = 0; i < %d; i++) { x = x * x + 1; }
          for (int i = 0; i < 5000; i++) { x = x * x + 3; }
          return seed = x;
        }
      }
      """;

  @RegisterExtension final Sandbox box = new Sandbox();

  private String split(String label, int millis) {
    return "echo %s | tee -a turns; ".formatted(label)
        + box.java(Jdks.target(), "Split", millis).stream()
            .map(word -> "'" + word + "'")
            .collect(joining(" "));
  }

  @Test
  void compareTakesTurnsAndPrintsOnlyTheDiffAndAFailedCommandCostsNoProfile() throws Exception {
    List<String> gate = List.of("--format", "json", "--fail-above", "10%");

    Result slower = box.hotline("compare", "--runs", 3, gate, split("A", 200), split("B", 600));

    JsonNode diff = new ObjectMapper().readTree(slower.exited(3).out());
    assertThat(Files.readAllLines(box.file("turns"))).containsExactly("A", "B", "A", "B", "A", "B");
    assertThat(diff.at("/after/runs")).hasSize(3);
    assertThat(diff.at("/own/0/method").asText()).isEqualTo("Split.three");
    assertThat(diff.at("/own/0/significant").asBoolean()).isTrue();

    byte[] kept = Files.readAllBytes(box.file("compared/before.hotline"));
    assertThat(box.hotline("compare", split("A", 10), "exit 7").exited(1).err())
        .contains("run 1 of 5 of command B exited with 7");
    assertThat(box.hotline("compare", "true", "true").exited(1).err()).contains("recorded no JVM");
    assertThat(box.file("compared/before.hotline")).hasBinaryContent(kept);
  }

  @Test
  void aPlainCommandIsLookedUpInItsOwnDirectory() throws Exception {
    Files.createDirectory(box.file("old"));
    Files.createSymbolicLink(box.file("old/java"), Path.of("" + Jdks.target().java()));
    Files.createSymbolicLink(box.file("old/classes"), Programs.COMPILED);
    String line = "cd 'old' && ./java -Dglob='* x' -cp \"classes\" Split 100";

    Result run = box.hotline("compare", "--runs", 1, "-o", "my runs", line, line).succeeded();

    assertThat(run.out()).contains("Before: my runs/before.hotline");
    assertThat(run.err()).doesNotContain("JAVA_TOOL_OPTIONS");
  }

  @Test
  void aSignalEndsCompareEvenIfTheCommandTakesItCalmly() throws Exception {
    String calm = "trap 'exit 0' TERM; kill -TERM $PPID; while :; do sleep 0.05; done";

    Result run = box.hotline("compare", calm, calm);

    assertThat(run.exited(1).err()).contains("A was interrupted").doesNotContain("command B");
  }

  /** The class path of a benchmark whose first part takes so many steps. */
  private String benchmark(String name, int steps) throws Exception {
    Path classes = Files.createDirectories(box.file(name + "-classes"));
    Path source = Files.writeString(classes.resolve("Parts.java"), PARTS.formatted(steps));
    String[] arguments = {"-cp", JMH, "-processorpath", JMH, "-d", "" + classes, "" + source};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    return classes + File.pathSeparator + JMH;
  }

  private List<Object> jmh(String classPath, String options) {
    return List.of(
        Jdk.CURRENT.java(),
        "-Djava.io.tmpdir=" + box.temporary(),
        "-cp",
        classPath,
        "org.openjdk.jmh.Main",
        List.of(("-foe true " + options).split(" ")));
  }

  private void assertFirstPartAloneIsFiveTimesAsFast(String basis) throws Exception {
    Result faster = box.hotline("diff", "--format", "json", "--fail-above", "10%", "slow", "fast");
    JsonNode diff = new ObjectMapper().readTree(faster.succeeded().out());
    List<JsonNode> flagged =
        diff.get("own").valueStream().filter(it -> it.get("significant").asBoolean()).toList();

    assertThat(diff.get("basis").asText()).isEqualTo(basis);
    assertThat(flagged).map(it -> it.get("line").asInt()).containsExactly(FIRST_PART);
    // The fast part has a hundred samples or more, so four standard errors are 40% of its fifth.
    assertThat(flagged.get(0).get("after").asDouble() / flagged.get(0).get("before").asDouble())
        .isBetween(0.12, 0.3);
    box.hotline("diff", "--fail-above", "10%", "fast", "slow").exited(3);
  }

  @Test
  void aSpeedUpUnderPlainJmhIsNoRegression() throws Exception {
    String options = "-f 1 -wi 0 -i 1 -r 2s";
    box.hotline("run", "-o", "slow", "--", jmh(benchmark("slow", 5000), options)).succeeded();
    box.hotline("run", "-o", "fast", "--", jmh(benchmark("fast", 1000), options)).succeeded();

    assertFirstPartAloneIsFiveTimesAsFast("estimate");
  }

  @Test
  void aSpeedUpUnderJmhsProfilerIsMeasuredPerOperation() throws Exception {
    String jar = File.pathSeparator + box.hotline("jmh-path").succeeded().out().strip();
    String options = "-f 2 -wi 1 -w 500ms -i 1 -r 1s -prof hotline:dir=";
    box.exec(jmh(benchmark("slow", 5000) + jar, options + "slow")).succeeded();
    box.exec(jmh(benchmark("fast", 1000) + jar, options + "fast")).succeeded();

    assertFirstPartAloneIsFiveTimesAsFast("operation");
  }
}
