package dev.hotline.e2e.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hotline.api.Analysis;
import dev.hotline.api.Query;
import dev.hotline.e2e.harness.BuildTools;
import dev.hotline.e2e.harness.Installation;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Sandbox;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** {@code -prof hotline}, under the real JMH. */
class JmhIT {
  private static final String SOURCE =
      """
      package com.acme;
      import org.openjdk.jmh.annotations.*;
      import org.openjdk.jmh.infra.IterationParams;
      @State(Scope.Thread)
      public class Parts {
        @Param({"3"}) int times;
        boolean warming;
        long x = 1;
        static long untimed(long x, int n) { for (int i = 0; i < n; i++) x = x * 31 + (x >>> 7); return x; }
        @Setup(Level.Iteration) public void before(IterationParams it) { warming = it.getType().name().equals("WARMUP"); x = untimed(x, 50_000_000); }
        @Setup(Level.Invocation) public void each() { x = untimed(x, 10_000); }
        @TearDown(Level.Trial) public void after() { x = untimed(x, 100_000_000); }
        static long mix(long x) { for (int i = 0; i < 10_000; i++) x = x * 6364136223846793005L + (x >>> 29); return x; }
        @Benchmark @Fork(jvmArgs = "-Xmx64m") @OperationsPerInvocation(10)
        public long two() {
          if (warming) x = untimed(x, 10_000);
          x = mix(x);
          for (int i = 0; i < times; i++) x = mix(x);
          return x;
        }
      }
      """;
  private static final int UNTIMED = 9;
  private static final int ONCE = 17;
  private static final int SEVERAL_TIMES = 18;
  private static final Pattern ROW = Pattern.compile("(?m)^ +([\\d.]+) +[\\d.]+%");

  @RegisterExtension final Sandbox box = new Sandbox();
  private String classPath = "";

  @BeforeEach
  void compile() throws Exception {
    Path source = Files.createDirectories(box.file("src/com/acme")).resolve("Parts.java");
    String jmh = BuildTools.classPath("jmh-", "jopt-simple", "commons-math3");
    BuildTools.jdkTool(
        "javac",
        List.of("--release", "11", "-cp", jmh, "-processorpath", jmh, "-d", box.file("classes")),
        Files.writeString(source, SOURCE));
    classPath = box.file("classes") + File.pathSeparator + jmh + File.pathSeparator;
  }

  private Result jmh(int jdk, Result jmhPath, String options, String... more) throws Exception {
    return box.exec(
        Jdks.of(jdk).java(),
        List.of("-Djava.io.tmpdir=" + box.temporary(), "-Djmh.ignoreLock=true"),
        List.of("-cp", classPath + jmhPath.succeeded().out().strip(), "org.openjdk.jmh.Main"),
        (options + " -foe true -tu ns -rf json -rff scores.json").split(" "),
        more);
  }

  @OnEachJdk
  void onlyWhatIsMeasuredIsRecordedAndAddsUpToTheScore(int jdk) throws Exception {
    boolean throughput = jdk > 17;
    String options =
        "-f 2 -wi 1 -w 300ms -i 2 -r 300ms " + (throughput ? "-bm thrpt -t 2" : "-bm avgt");

    String out =
        jmh(jdk, box.hotline("jmh-path"), options, "-prof", "hotline:dir=my runs;asm;interval=1ms")
            .succeeded()
            .out();

    double score =
        new ObjectMapper()
            .readTree(box.file("scores.json").toFile())
            .at("/0/primaryMetric/score")
            .asDouble();
    String table = out.substring(out.indexOf(":hotline\":"), out.indexOf(" in all"));
    List<Double> rows =
        ROW.matcher(table).results().map(it -> Double.valueOf(it.group(1))).toList();
    assertThat(rows.stream().limit(rows.size() - 1).mapToDouble(it -> it).sum())
        .as(table)
        .isCloseTo(throughput ? 2 / score : score, withinPercentage(0.5));
    assertThat(table)
        .containsPattern("Parts.java:13 +arithmetic +static long mix")
        .doesNotContain("jmhTest");
    assertThat(out).containsPattern("imul .*Parts.java:13");

    ParsedReport report = box.report("my runs").whole();
    assertThat(report.rows("recordings")).hasSize(2);
    assertThat(report.rows("own"))
        .extracting(row -> row.required("line").asInt())
        .doesNotContain(UNTIMED);
    assertThat(report.rows("own"))
        .extracting(row -> row.required("file").asText())
        .containsOnly("com/acme/Parts.java");
    long several = totalOf(report.own(SEVERAL_TIMES));
    ParsedReport.assertShare(several, several + totalOf(report.own(ONCE)), 0.75);
    assertThat(box.temporary().toFile().list()).noneMatch(name -> name.startsWith("hotline-jmh"));
  }

  private static long totalOf(JsonNode line) {
    return line.required("total").asLong();
  }

  @Test
  void theDistributionKeepsParametersApartAndCountsTheirOperations() throws Exception {
    Result path = box.exec(Installation.in(box, "tools").command(), "jmh-path");
    int jdk = Jdks.target().feature();

    jmh(jdk, path, "-bm ss -f 1 -wi 1 -i 3 -bs 200 -p times=1,5 -prof hotline:dir=runs")
        .succeeded();

    List<Path> runs = List.of(box.file("runs"));
    assertThat(Analysis.benchmarks(new Query(), runs))
        .containsExactly("com.acme.Parts.two:ss:times=1", "com.acme.Parts.two:ss:times=5");
    try (Analysis five = Analysis.open(new Query().benchmarks(List.of("*times=5")), runs)) {
      assertThat(five.operations()).hasValue(30);
    }
    Result unforked = jmh(jdk, path, "-f 0 -prof hotline:dir=runs");
    assertThat(unforked.exit()).isNotZero();
    assertThat(unforked.out()).contains("only a forked JVM can be recorded; add -f 1");
    assertThat(jmh(jdk, path, "-prof hotline:interval=5").exited(1).err())
        .contains("interval '5' is not a time");
  }
}
