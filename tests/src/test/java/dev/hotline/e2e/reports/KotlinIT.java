package dev.hotline.e2e.reports;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.BuildTools;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.SampleProject;
import dev.hotline.e2e.harness.Sandbox;
import java.io.File;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class KotlinIT {
  private static final String MIXING =
      """
      package acme.util

      /** Its file is named like no class, and lies in no package's directory. */
      inline fun stir(seed: Long, step: (Long) -> Long): Long {
          var x = seed
          for (i in 1L..500_000L) x = (x xor (x ushr 29)) * 6364136223846793005L / i + i
          return step(x)
      }

      inline fun later(crossinline work: () -> Unit): Runnable = object : Runnable {
          override fun run() {
              work()
          }
      }
      """;
  private static final String START =
      """
      @file:JvmName("Launch")
      package acme.app

      import acme.util.*

      data class Till(val limit: Long, var sum: Long = 0)

      fun sell(till: Till) {
          val clock = java.lang.management.ManagementFactory.getThreadMXBean()
          while (clock.currentThreadCpuTime < till.limit) {
              till.sum += stir(till.sum) { it + 1 }
          }
      }

      fun main() {
          later { listOf(Till(1_000_000_000)).forEach { sell(it) } }.run()
      }
      """;

  @RegisterExtension final Sandbox box = new Sandbox();

  @Test
  void hotInlineFunctionIsInItsOwnFile() throws Exception {
    SampleProject shop = new SampleProject(box.file(""));
    Path mixing = shop.write("src/main/kotlin/helpers/Mixing.kt", MIXING);
    Path start = shop.write("src/main/kotlin/Start.kt", START);
    String library = compile();
    Result run =
        box.hotline(
                "run",
                "--format",
                "stack",
                "--",
                Jdk.CURRENT.java(),
                "-cp",
                "build/classes" + File.pathSeparator + library,
                "acme.app.Launch")
            .succeeded();

    assertThat(run.err().lines().filter(line -> line.startsWith("\tat ")))
        .startsWith("\tat acme.util.MixingKt.stir(Mixing.kt:6)");
    JsonNode hottest = box.report().rows("lines").get(0);
    assertThat(hottest.get("file").asText()).isEqualTo("acme/util/Mixing.kt");
    assertThat(box.hotline("report", "--format", "quickfix").out()).startsWith(mixing + ":6: ");
    assertThat(box.hotline("report", "--format", "quickfix", "--charge-to", "acme.app.*").out())
        .startsWith(start + ":11: ");
    assertThat(box.hotline("export", "--lines").out())
        .contains("acme.app.Launch.sell:11;acme.util.MixingKt.stir:6 ");

    if (Host.givesMachineCode()) {
      assertThat(box.hotline("annotate", "-a", "-s", "-t", "10").succeeded().out())
          .contains("Mixing.kt:6 (stir) < Start.kt:11", ":    for (i in");
    }

    Result listing = box.hotline("annotate", "--inclusive", "--include-file", "acme").succeeded();
    assertThat(listing.out())
        .containsPattern("\\d :    for \\(i in")
        .containsPattern("\\d :    later \\{");
    assertThat(listing.err()).doesNotContain("stale source", "no source");

    shop.write(
        "src/main/kotlin/helpers/Mixing.kt",
        MIXING.replace("/** Its", "val a = 1\nval b = 2\nval c = 3\n/** Its"));
    assertThat(box.hotline("report").err()).contains("stale source: " + mixing);
  }

  @Test
  void coroutinesMachineryGoesToItsCallerWithNoWarning() throws Exception {
    new SampleProject(box.file(""))
        .write(
            "src/main/kotlin/Count.kt",
            """
            package acme

            suspend fun SequenceScope<Long>.twice(n: Long) {
                yield(n)
                yield(n + 1)
            }

            fun main() {
                val clock = java.lang.management.ManagementFactory.getThreadMXBean()
                while (clock.currentThreadCpuTime < 1_000_000_000) {
                    sequence { for (i in 1L..1000L) twice(i) }.sum()
                }
            }
            """);
    String classPath = "build/classes" + File.pathSeparator + compile();
    Result run =
        box.hotline("run", "--", Jdk.CURRENT.java(), "-Xint", "-cp", classPath, "acme.CountKt")
            .succeeded();

    assertThat(run.err()).doesNotContainIgnoringCase("no line number").doesNotContain("stale");
    assertThat(box.report().rows("lines"))
        .filteredOn(row -> row.get("file").asText().equals("acme/Count.kt"))
        .extracting(row -> row.get("line").asInt())
        .contains(4, 5)
        .allMatch(line -> line > 0);
  }

  /** Returns the class path of Kotlin's library. */
  private String compile() throws Exception {
    String library = BuildTools.classPath("kotlin-stdlib-2");
    box.exec(
            BuildTools.main(
                BuildTools.classPath("kotlin", "annotations-"),
                "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler"),
            "-no-stdlib",
            "-no-reflect",
            "-cp",
            library,
            "-d",
            "build/classes",
            "src")
        .succeeded();
    return library;
  }
}
