package dev.hotline.e2e.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.ProfileBlocks;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import dev.hotline.format.Window;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs that are hard on a profiler keep their result, and get their profile. */
class HardProgramsIT {
  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  void moreThreadsThanDescriptorsLeaveTheProgramItsOwn() throws Exception {
    Host.assumeAllows("cpu-clock");

    Result run = box.exec(box.under("-n 1024"), recorded(Jdks.target(), "", "Crowd", 2000, 900));

    assertThat(run.succeeded().out()).isEqualTo("opened 900\n");
    ParsedReport report = box.report().whole();
    assertThat(report.engine()).isEqualTo("ctimer");
    assertThat(report.total("Crowd.afterwards")).isPositive();
    assertThat(soFar().facts().text(Fact.PASSED_OVER)).contains("'ulimit -n' allows only 1024");
  }

  @Test
  void ctimerTakesOverWhenDescriptorsRunShort() throws Exception {
    Host.assumeAllows("cpu-clock");
    Running running =
        box.start(box.under("-n 5000"), recorded(Jdks.target(), "", "Crowd", 200, 2500));

    running.await("the warning", () -> soFar().facts().has(Fact.WARNING));

    assertThat(running.finish().succeeded().out()).isEqualTo("opened 2500\n");
    ParsedReport report = box.report().whole();
    assertThat(report.engine()).isEqualTo(Host.bestEngine());
    assertThat(report.total("Crowd.afterwards"))
        .isPositive()
        .isLessThan(report.total("Crowd.main"));
    assertThat(report.warnings()).anyMatch(it -> it.contains("ran short, so ctimer took over"));
  }

  @Test
  void forcedPerfEngineLeavesTheProgramDescriptorsAndSamplesOn() throws Exception {
    Host.assumeAllows("cpu-clock");

    box.exec(box.under("-n 100"), recorded(Jdks.target(), "engine=cpu-clock", "Crowd", 120, 20))
        .succeeded();

    assertThat(box.report().whole().total("Split.spend")).isGreaterThan(400);
  }

  @ParameterizedTest
  @ValueSource(ints = {21, 25})
  void hundredThousandVirtualThreads(int jdk) throws Exception {
    Result run = box.exec(recorded(Jdks.of(jdk), "", "Swarm", 100_000)).succeeded();

    assertThat(run.out()).isEqualTo("100000\n");
    assertThat(box.report().whole().self("Swarm.stir")).isGreaterThan(20);
  }

  @ParameterizedTest
  @CsvSource({"ctimer, 5000, true", "ctimer, 1900, false", "timer, 5000, true"})
  void deepStackKeepsItsSelfLinesAndACutIsReported(String engine, int depth, boolean cut)
      throws Exception {
    Result run = box.exec(recorded(Jdks.target(), "engine=" + engine, "Deep", depth)).succeeded();

    assertThat(run.out()).isEqualTo(depth + "\n");
    ParsedReport report = box.report().whole();
    assertThat(report.self("Split.three")).isGreaterThan(report.self("Split.one"));
    assertThat(report.total("Deep.descend")).isGreaterThanOrEqualTo(report.total("Split.spend"));
    assertThat(report.total("java.lang.Thread.run") < report.total("Split.spend")).isEqualTo(cut);
    assertThat(report.warnings().stream().anyMatch(it -> it.contains("too deep"))).isEqualTo(cut);
  }

  @Test
  void stacksTooLargeForTheHeapAreDroppedAndNeverFillIt() throws Exception {
    Host.assumeAllows("cpu-clock");
    List<String> flags = List.of("-Xmx32m", "-Xss8m", "-XX:+ExitOnOutOfMemoryError");

    Result run = box.exec(recorded(Jdks.target(), "interval=500us", flags, "Maze")).succeeded();

    assertThat(run.out()).isEqualTo("out\n");
    List<Status> statuses = soFar().all(Status.class);
    long lost = statuses.get(statuses.size() - 1).lost();
    long kept = soFar().all(Window.class).stream().mapToLong(Window::samples).sum();
    // On a busy machine the batches are smaller, and may fit.
    assertThat(kept + lost).isGreaterThan(1200);
    assertThat(kept > lost || run.err().contains("would not fit the heap")).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"G1, 17", "Z, 25", "Parallel, 25", "Serial, 17"})
  void eachCollectorWithASmallHeap(String collector, int jdk) throws Exception {
    List<String> flags = List.of("-Xmx32m", "-XX:+Use" + collector + "GC");

    Result run = box.exec(recorded(Jdks.of(jdk), "", flags, "Litter")).succeeded();

    assertThat(run.out()).isEqualTo("200000000\n");
    ParsedReport report = box.report().whole().splitsThreeToOne();
    assertThat(report.warnings()).noneMatch(it -> it.contains("heap"));
  }

  @ParameterizedTest
  @CsvSource({"G1, 25", "Serial, 17"})
  void programThatDiesOfAFullHeapLeavesItsProfile(String collector, int jdk) throws Exception {
    List<String> flags = List.of("-Xmx32m", "-XX:+Use" + collector + "GC");

    Result run = box.exec(recorded(Jdks.of(jdk), "", flags, "Hoarder", "die")).exited(1);

    assertThat(run.out()).isEqualTo("filling\n");
    assertThat(box.report().whole().total("Hoarder.before")).isPositive();
  }

  /** An engine that keeps its samples is due once meanwhile, and the timer all the time. */
  @ParameterizedTest
  @CsvSource({"ctimer, 4000, false", "timer, 300, true"})
  void programThatOutlivesAFullHeapIsRecordedOn(String engine, int millis, boolean loses)
      throws Exception {
    Result run =
        box.exec(recorded(Jdks.target(), "engine=" + engine, "-Xmx32m", "Hoarder", millis));

    assertThat(run.succeeded().out()).isEqualTo("filling\nrecovered\n");
    assertThat(run.messages()).hasSize(1);
    assertThat(run.err()).doesNotContain("Exception");
    ParsedReport report = box.report().whole();
    assertThat(report.total("Hoarder.before")).isPositive();
    assertThat(report.total("Hoarder.after")).isPositive();
    assertThat(report.warnings().stream().anyMatch(it -> it.contains("heap"))).isEqualTo(loses);
  }

  private List<String> recorded(Jdk jdk, String options, Object... program) {
    return box.java(jdk, Sandbox.agent(options), program);
  }

  private ProfileBlocks soFar() throws Exception {
    return ProfileBlocks.soFar(box.file("profile.hotline"));
  }
}
