package dev.hotline.e2e.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Allocated and live bytes, on lines whose amounts are known. */
class MemoryIT {
  private static final long LEAKED_EACH_ROUND = 16 << 10;
  private static final long LITTER_EACH_ROUND = 496 << 10;
  private static final long DEFAULT_BYTES = 512 << 10;

  // What outlives one collection is old.
  private static final List<String> AGEING = List.of("-Xmn16m", "-XX:MaxTenuringThreshold=1");

  @RegisterExtension final Sandbox box = new Sandbox();

  @OnEachJdk
  void aLeakHasTheLiveBytesAndItsSmallShareOfAllocation(int jdk) throws Exception {
    record(Jdks.of(jdk), "alloc+live:32k", AGEING, "old", 600);

    ParsedReport live = box.report("--event", "live").whole();
    assertLeaks(live, 600, 32 << 10);
    assertThat(row(live, "leak").required("growth").asText()).isEqualTo("growing");
    assertThat(classOf(live, "leak")).isEqualTo("byte[]");
    ParsedReport alloc = box.report("--event", "alloc").whole();
    assertBytes(self(alloc, "Leaky", "leak"), 600 * LEAKED_EACH_ROUND, DEFAULT_BYTES);
    assertBytes(self(alloc, "Leaky", "litter"), 600 * LITTER_EACH_ROUND, DEFAULT_BYTES);
    assertThat(classOf(alloc, "litter")).isEqualTo("Leaky$Ticket");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Serial", "Parallel", "Z", "Shenandoah"})
  void oldGarbageIsNotLiveAtTheExitOfAnyCollector(String collector) throws Exception {
    List<String> flags =
        List.of(
            "-XX:+UnlockExperimentalVMOptions",
            "-XX:+Use" + collector + "GC",
            "-XX:+DisableExplicitGC",
            "-Xmx256m");
    assumeTrue(box.exec(Jdks.target().java(), flags, "-version").exit() == 0, "no such collector");

    record(Jdks.target(), "live:32k", List.of(flags, AGEING), "old", 200);

    assertLeaks(box.report().whole(), 200, 32 << 10);
  }

  @OnEachJdk
  void aDeadRingOfOldAndYoungObjectsIsNotLiveUnderG1(int jdk) throws Exception {
    record(Jdks.of(jdk), "live:32k", List.of("-XX:+UseG1GC", "-Xmn16m"), "ring", 200);

    assertLeaks(box.report().whole(), 200, 32 << 10);
  }

  @Test
  void cachesAreSteadyBesideALeakThatBeginsLateAndEndsWithTheLoad() throws Exception {
    record(Jdks.target(), "live:64k", AGEING, "caches,late,idle", 1000);

    ParsedReport live = box.report().whole();

    assertThat(List.of("leak", "filled", "evicting"))
        .map(line -> growthOf(live, line))
        .containsExactly("growing", "steady", "steady");
    assertBytes(self(live, "Leaky", "filled"), 8 << 20, 64 << 10);
    assertBytes(self(live, "Leaky", "evicting"), 8 << 20, 64 << 10);
  }

  /** A heap of this size has room to follow 1,024 objects, and some 6,000 sampled ones survive. */
  @Test
  void manySurvivorsAreThinnedWithoutBias() throws Exception {
    record(Jdks.target(), "live:4k", List.of("-Xmx64m"), "caches", 600);

    ParsedReport live = box.report().whole();

    long grain = live.json().required("weight").asLong() / live.samples();
    assertThat(live.samples()).isBetween(300L, 1024L);
    assertThat(live.lost()).isZero();
    // Each thinning adds some variance to that of the last.
    assertBytes(self(live, "Leaky", "leak"), 600 * LEAKED_EACH_ROUND, 2 * grain);
    assertBytes(self(live, "Leaky", "filled"), 8 << 20, 2 * grain);
    assertBytes(self(live, "Leaky", "evicting"), 8 << 20, 2 * grain);
  }

  @Test
  void whatOnlyMainHeldIsExplained() throws Exception {
    record(Jdks.target(), "live:32k", AGEING, "local", 200);

    assertThat(box.hotline("report").err()).contains("unreachable at exit", "hotline attach");
  }

  @OnEachJdk
  void anAttachNeedsNoFullCollectionAndLeavesTheFlags(int feature) throws Exception {
    Jdk jdk = Jdks.of(feature);
    Running target = start(jdk, "-XX:+UseG1GC", "-XX:+DisableExplicitGC");

    attach(target);

    ParsedReport live = box.report().whole();
    assertThat(growthOf(live, "leak")).isEqualTo("growing");
    // One batch is in use. The recording has seen some four more die.
    assertThat(self(live, "Leaky", "old garbage")).isLessThan(30 << 20);
    assertThat(self(live, "Leaky", "litter")).isLessThan(1 << 20);
    assertThat(Files.readString(box.file("gc.log"))).doesNotContain("Pause Full");
    assertThat(box.exec(jdk.tool("jcmd"), target.pid(), "VM.flags", "-all").out())
        .containsPattern("DisableExplicitGC += true .*command line")
        .containsPattern("MaxTenuringThreshold += 1 .*command line")
        .containsPattern("ExplicitGCInvokesConcurrent += false .*default");
    target.await("the agent's threads to end", () -> target.agentThreads().isEmpty());
  }

  @Test
  void aCollectorThatWouldStallIsNotAskedAndNothingIsCalledLive() throws Exception {
    Running target = start(Jdks.target(), "-XX:+UseSerialGC", "-Xms2g");

    String summary = attach(target);

    assertThat(summary).contains("not yet collected", "may be garbage", "GC.run");
    assertThat(growthOf(box.report(), "leak")).isEqualTo("unconfirmed");
    assertThat(Files.readString(box.file("gc.log"))).doesNotContain("System.gc");
  }

  @OnEachJdk
  void quietAndBriefThreadsAndMixedSizesHaveTheirTrueBytes(int jdk) throws Exception {
    // Large buffers, which a collection takes from a quiet thread before it has used them.
    List<String> flags = List.of("-Xmn16m", "-XX:TLABSize=400k", "-XX:-ResizeTLAB");
    box.exec(box.java(Jdks.of(jdk), flags, Sandbox.agent("event=alloc"), "Thrifty", 512))
        .succeeded();

    ParsedReport alloc = box.report().whole();

    assertThat(self(alloc, "Thrifty", "quiet threads")).isLessThan(8 << 20);
    for (String line : List.of("brief threads", "between large ones", "large ones")) {
      assertBytes(self(alloc, "Thrifty", line), 512 << 20, DEFAULT_BYTES);
    }
  }

  private void record(Jdk jdk, String events, List<?> flags, String kinds, int rounds)
      throws Exception {
    box.exec(box.java(jdk, flags, Sandbox.agent("event=" + events), "Leaky", kinds, rounds))
        .succeeded();
  }

  private Running start(Jdk jdk, String... flags) throws Exception {
    return box.start(box.java(jdk, AGEING, flags, "-Xlog:gc:gc.log", "Leaky", "old", 100_000))
        .awaitOutput("ready");
  }

  private String attach(Running target) throws Exception {
    return box.hotline("attach", target.pid(), "--event", "live:64k", "--duration", "2s")
        .succeeded()
        .err();
  }

  private void assertLeaks(ParsedReport live, int rounds, long period) throws IOException {
    long leak = self(live, "Leaky", "leak");
    assertThat((double) leak / live.json().required("weight").asDouble()).isGreaterThan(0.85);
    assertBytes(leak, rounds * LEAKED_EACH_ROUND, period);
  }

  /** Four standard errors, and what main may have made before the JVM began to count. */
  private static void assertBytes(long bytes, long expected, long period) {
    double error = 4 * Math.sqrt((double) expected * (double) period) + LEAKED_EACH_ROUND * 8;
    assertThat((double) bytes).isCloseTo((double) expected, within(error));
  }

  private JsonNode row(ParsedReport report, String comment) throws IOException {
    return report.own(box.lineOf("Leaky", comment));
  }

  private String growthOf(ParsedReport report, String comment) throws IOException {
    return row(report, comment).required("growth").asText();
  }

  private String classOf(ParsedReport report, String comment) throws IOException {
    return row(report, comment).required("classes").required(0).required("name").asText();
  }

  private long self(ParsedReport report, String program, String comment) throws IOException {
    int line = box.lineOf(program, comment);
    return report.rows("own").stream()
        .filter(row -> row.required("line").asInt() == line)
        .mapToLong(row -> row.required("self").asLong())
        .sum();
  }
}
