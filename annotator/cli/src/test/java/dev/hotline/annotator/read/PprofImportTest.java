package dev.hotline.annotator.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.cli.fixture.Pprofs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PprofImportTest extends InWorkspace {
  private static final String CPU = "cpu/nanoseconds";
  private static final long TEN_MS = 10_000_000;
  private static final String STALE = "had code on line";
  private static final String SORTER =
      """
      package p;

      class Sorter implements java.util.Comparator<String> {
        @Override
        public int compare(String one, String other) {
          return one.length() - other.length();
        }
      }

      class Second {
        void g() {
          Thread.yield();
        }
      }
      """;

  private Outcome report(Pprofs pprof, String... options) throws IOException {
    project.write("profile.hotline", pprof.bytes());
    return jsonReport(options);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          a/B$C.f|7; a/B.java:7; a.B$C.f
          a.B.<init>|7; a/B.java:7; a.B.<init>
          B.f|7; B.java:7; B.f
          a.so.b.c|7; a/so/b.java:7; a.so.b.c
          a.B.f(int, java.lang.String)|7|Other.java; a/Other.java:7; a.B.f
          java.util.List[] a.BKt.f(byte[], int)|7|B.kt; a/B.kt:7; a.BKt.f
          void a.B.adds two()|7|a/B.kt; a/B.kt:7; a.B.adds two
          a/B.f(Ljava/lang/String)V|7; a/B.java:7; a.B.f
          """)
  void eachWritersSpellingLeadsToItsLine(String frame, String line, String method)
      throws IOException {
    Outcome report = report(new Pprofs("samples/count").add(3, frame));

    assertThat(report.selves()).isEqualTo(Map.of(line, 3L));
    assertThat(report.json().at("/lines/0/method").asText()).isEqualTo(method);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "libjvm.so.Unsafe_Park",
        "libc.so.6.__libc_read",
        "/usr/lib/libGL.so.1",
        "libjvm.so.G1CMTask::work",
        ".vtable stub",
        "JVM_Sleep.cold",
        "Copy.isra.0",
        "crypto/Sha.block|12|sha.go",
        "memcpy|31|string.c",
        "|0|libc.so.6",
        "[Unknown Java frame]",
        "java/lang/Object.hashCode",
        "java/lang/Object.hashCode|65535",
        "java.lang.Object.hashCode()|-1|Object.java",
        "a/B$$Lambda_.run",
        "a/B$$Lambda$7+0x0000000801582dc0/543846639.run"
      })
  void codeWithNoJavaLineCountsForItsCaller(String frame) throws IOException {
    assertThat(report(new Pprofs("samples/count").add(3, "a/B.f|7", frame)).selves())
        .isEqualTo(Map.of("a/B.java:7", 3L));
  }

  @Test
  void eachLineOfALocationIsAFrame() throws IOException {
    report(new Pprofs("cpu/count").add(3, "a/A.f|1", "a/B.g|2 > a/C.h|3 > a/D.i|4"));

    assertThat(hotline("export", "--lines").out()).isEqualTo("a.A.f:1;a.B.g:2;a.C.h:3;a.D.i:4 3\n");
  }

  @ParameterizedTest
  @CsvSource({
    // Pyroscope's periods are made up.
    "cpu/nanoseconds, 1000000000, 20000000, 30000000, samples, 5, 10000000",
    "wall/nanoseconds, 1, 20000000, 30000000, samples, 5, 10000000",
    "cpu/nanoseconds, 5000000, 20000000, 30000000, samples, 10, 5000000",
    "cpu-time/milliseconds, 0, 20, 30, samples, 5, 10000000",
    "samples/count, 52631578, 2, 3, samples, 5, 52631578",
    "cpu/count, 0, 2, 3, samples, 5, 0",
    "cpu/nanoseconds, 0, 2, 3, samples, 5, 0",
    "cpu/nanoseconds, 0, 17829258, 147281, nanoseconds, 17976539, 1",
    "delay/microseconds, 0, 2, 3, nanoseconds, 5000, 0",
    "alloc_in_new_tlab_bytes/bytes, 0, 2, 3, bytes, 5, 0"
  })
  void valuesKeepTheirUnit(
      String type, long period, long one, long other, String unit, long weight, long nanos)
      throws IOException {
    JsonNode report =
        report(new Pprofs(type).period(period, CPU).add(one, "a/B.f|1").add(other, "a/B.f|2"))
            .json();

    assertThat(report.get("unit").asText()).isEqualTo(unit);
    assertThat(report.get("weight").asLong()).isEqualTo(weight);
    assertThat(report.at("/recordings/0/sampleNanos").asLong()).isEqualTo(nanos);
    assertThat(report.at("/placement/jvm").asDouble()).isEqualTo(1);
  }

  @Test
  void eventChoosesAmongTheTypes() throws IOException {
    Pprofs pprof =
        new Pprofs(
                "cpu-samples/count",
                "cpu-time/nanoseconds",
                "alloc-samples/count",
                "alloc-size/bytes",
                "lock-count/count",
                "lock-time/nanoseconds")
            .add(List.of(4, 4 * TEN_MS, 0, 0, 0, 0), "a/B.f|1")
            .add(List.of(0, 0, 2, 4096, 3, 77), "a/B.f|2");

    assertThat(report(pprof).selves()).isEqualTo(Map.of("a/B.java:1", 4L));
    assertThat(jsonReport().out()).contains("a pprof holds no machine code");
    assertThat(jsonReport("--event", "alloc").selves()).isEqualTo(Map.of("a/B.java:2", 4096L));
    assertThat(jsonReport("--event", "lock").selves()).isEqualTo(Map.of("a/B.java:2", 77L));
    assertThat(jsonReport("--event", "lock").json().get("samples").asLong()).isEqualTo(3);
    jsonReport("--event", "wall").assertFailed(1, "no wall samples, only cpu, alloc and lock");
  }

  @Test
  void theClassThatJfrconvPutsOnTopIsNoMethod() throws IOException {
    Pprofs pprof =
        new Pprofs("allocations/bytes")
            .comment("Produced by async-profiler")
            .add(64, "a.B.f|7", "com.Acme.Order");

    assertThat(report(pprof).selves()).isEqualTo(Map.of("a/B.java:7", 64L));
  }

  @ParameterizedTest
  @CsvSource({"thread, [pool 1 tid=12]", "thread name, pool 1", "thread_name, pool 1"})
  void labelsNameTheThreads(String key, String value) throws IOException {
    Pprofs pprof = new Pprofs("cpu/count").label(key, value).add(2, "a/B.f|1");
    pprof.label(key, "main").add(3, "a/B.f|2").label(key, "GC Thread#0").add(4, "G1Task::work");

    assertThat(report(pprof, "--thread", "pool 1").selves()).isEqualTo(Map.of("a/B.java:1", 2L));
    assertThat(jsonReport().selves()).containsEntry("GC", 4L);
  }

  @Test
  void labelsGiveTheTimes() throws IOException {
    Pprofs pprof = new Pprofs("cpu/count").time(1_000_000_000, 5_000_000_000L);
    pprof.label("timestamp_ns", 2_000_000_000L).add(2, "a/B.f|1");
    pprof.label("timestamp_ns", 4_000_000_000L).add(3, "a/B.f|2");

    assertThat(report(pprof, "--to", "2s").selves()).isEqualTo(Map.of("a/B.java:1", 2L));
    assertThat(jsonReport("--from", "2s").selves()).isEqualTo(Map.of("a/B.java:2", 3L));
  }

  @ParameterizedTest
  @CsvSource({"--from, 1s, no times", "--to, 1s, no times", "--thread, *, no threads"})
  void aChoiceThatTheFileCannotMakeIsRefused(String flag, String value, String cause)
      throws IOException {
    report(new Pprofs("cpu/count").add(2, "a/B.f|1"), flag, value).assertFailed(1, cause, flag);
  }

  @ParameterizedTest
  @CsvSource({
    "cpu/count, 1, net/http.HandlerFunc.ServeHTTP|12|server.go, no Java method",
    "cpu/count, 1, Worker.run|12|worker.py, no Java method",
    "cpu/count, 1, System.Threading.Thread.Run, no Java method",
    "goroutine/count, 1, a/B.f|1, goroutine/count",
    "allocations/count, 1, a/B.f|1, --total",
    "contentions/count, 1, a/B.f|1, waiting for locks",
    "cpu/count, -1, a/B.f|1, negative values",
    "cpu/seconds, 9000000000000, a/B.f|1, damaged"
  })
  void whatCannotBeReportedIsRefused(String type, long value, String frame, String cause)
      throws IOException {
    report(new Pprofs(type).add(value, frame)).assertFailed(1, "pprof", cause);
  }

  @Test
  void aDurationSince1970IsLeftOut() throws IOException {
    long now = 1_700_000_000_000_000_000L;
    report(new Pprofs("cpu/count").time(now, now).add(2, "a/B.f|1"));

    assertThat(hotline("report").out()).startsWith("A program\n2 samples, engine pprof\n");
  }

  @Test
  void aDirectorysFilesAreSummedByTheirTimes() throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
      gzip.write(new Pprofs(CPU).period(TEN_MS, CPU).add(2 * TEN_MS, "a/B.f|1").bytes());
    }
    project.write("all/one.pb.gz", packed.toByteArray());
    project.write(
        "all/two.pprof", new Pprofs("sample/count").period(50_000, CPU).add(3, "a/B.f|2").bytes());

    assertThat(jsonReport("all").selves())
        .isEqualTo(Map.of("a/B.java:1", 2 * TEN_MS, "a/B.java:2", 150_000L));
  }

  @Test
  void aBridgeThatSharesItsMethodsNameDoesNotMakeTheSourceStale() throws IOException {
    project.write("src/main/java/p/Sorter.java", SORTER);
    report(new Pprofs("cpu/count").add(9, "p/Sorter.compare|3", "p/Sorter.compare|6"));

    assertThat(hotline("annotate", "-s").out())
        .containsPattern("9 .*return one.length")
        .doesNotContain(STALE);
    project.write("src/main/java/p/Sorter.java", "\n\n\n" + SORTER);
    assertThat(hotline("annotate", "-s").out()).contains(STALE);
  }

  @Test
  void kotlinsInlinedLinesPastTheEndDoNotMakeTheSourceStale() throws IOException {
    project.write("src/main/kotlin/p/A.kt", "package p\n\nfun f() {\n  work()\n}\n");
    report(
        new Pprofs("cpu/count").add(9, "void p.AKt.f()|4|A.kt").add(1, "void p.AKt.f()|61|A.kt"));

    assertThat(hotline("annotate", "-s").out())
        .containsPattern("9 .*work\\(\\)")
        .doesNotContain(STALE);
  }

  @Test
  void theBuildsClassFilesNameTheSources() throws IOException {
    project.compile(project.write("src/main/java/p/Sorter.java", SORTER), "target/classes");

    assertThat(report(new Pprofs("cpu/count").add(9, "p/Second.g|12")).selves())
        .isEqualTo(Map.of("p/Sorter.java:12", 9L));
  }

  @Test
  void diffComparesTwoByTheirTimes() throws IOException {
    project.write("old", new Pprofs(CPU).period(TEN_MS, CPU).add(900 * TEN_MS, "a/B.f|1").bytes());
    project.write(
        "new", new Pprofs("samples/count").period(TEN_MS / 2, CPU).add(600, "a/B.f|1").bytes());

    assertThat(hotline("diff", "old", "new").out()).contains("B.java:1", "9 s to 3 s");
  }
}
