package dev.hotline.e2e.sampling;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.Host;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.ParsedReport;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.Sandbox;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The agent with another build of its library, with none, or beside the program's own. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class NativeLibraryIT {
  private static final String LIBRARY = "dev/hotline/lib/linux-x64/libhotline.so";

  // The JVM calls both on the main thread. The memory is far below that thread's own stack.
  private static final String ALTERNATE_STACK =
      """
      #include <signal.h>
      #include <stdio.h>
      #include <sys/mman.h>

      static stack_t given = {.ss_size = 65536};

      int Agent_OnLoad(void *vm, char *options, void *reserved) {
        given.ss_sp = mmap(0, given.ss_size, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0);
        return sigaltstack(&given, 0);
      }

      void Agent_OnUnload(void *vm) {
        stack_t now;
        sigaltstack(0, &now);
        puts(now.ss_sp == given.ss_sp && now.ss_flags == 0 ? "kept" : "lost");
      }
      """;

  // All that macos/system.c uses of that system's own.
  private static final String DYLD =
      """
      #pragma once
      #define _GNU_SOURCE
      #include <link.h>
      #include <time.h>

      #define CLOCK_UPTIME_RAW CLOCK_MONOTONIC

      static inline uint64_t clock_gettime_nsec_np(clockid_t clock) {
        struct timespec now;
        clock_gettime(clock, &now);
        return now.tv_sec * 1000000000UL + now.tv_nsec;
      }

      static inline const char *_dyld_get_image_name(uint32_t index) {
        struct link_map *image = _r_debug.r_map;
        for (; image != NULL && index > 0; index--) image = image->l_next;
        return image == NULL ? NULL : image->l_name;
      }

      static inline uint32_t _dyld_image_count(void) {
        uint32_t count = 0;
        while (_dyld_get_image_name(count) != NULL) count++;
        return count;
      }
      """;

  @RegisterExtension final Sandbox box = new Sandbox();

  private Path copyOfAgent() throws Exception {
    Path jar = box.file("hotline-agent.jar");
    return Files.copy(Sandbox.CHECKOUT.resolve("agent/target/hotline-agent.jar"), jar);
  }

  /** The flag for a copy of the agent that has whatever the build leaves. */
  private String agentBuiltWith(String compiler, Object... flags) throws Exception {
    Path built = box.file("lib/linux-x64/libhotline.so");
    box.setVariable("CC", compiler);
    Path build = Sandbox.CHECKOUT.resolve("native/build");
    box.exec("sh", build, Jdk.CURRENT.home(), box.file("lib"), flags).succeeded();
    Path jar = copyOfAgent();
    try (FileSystem entries = FileSystems.newFileSystem(jar)) {
      Files.deleteIfExists(entries.getPath(LIBRARY));
      if (Files.exists(built)) {
        Files.copy(built, entries.getPath(LIBRARY));
      }
    }
    return "-javaagent:" + jar;
  }

  @OnEachJdk
  void isCleanUnderUnloadingASmallCodeCacheAndAnAbruptExit(int feature) throws Exception {
    Host.assumeInstalled("gcc");
    String runtime = box.exec("gcc", "-print-file-name=libasan.so").succeeded().out().strip();
    assumeTrue(Path.of(runtime).isAbsolute(), "gcc has no AddressSanitizer");
    String agent =
        agentBuiltWith("gcc", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all");
    // The JVM handles its own faults, and frees little before it exits.
    List<String> sanitized =
        List.of(
            "env",
            "LD_PRELOAD=" + runtime,
            "ASAN_OPTIONS=handle_segv=0:handle_sigfpe=0:detect_leaks=0");
    List<String> flags =
        List.of("-XX:ReservedCodeCacheSize=3m", "-XX:+UseSerialGC", "-Xmx64m", agent);

    Result churn = box.exec(sanitized, box.java(Jdks.of(feature), flags, "Churn", 150)).exited(7);

    assertThat(churn.err()).doesNotContain("Sanitizer", "runtime error");
    assertThat(churn.out()).containsPattern("unloaded \\d{3}");
    ParsedReport report = box.report().whole();
    assertThat(report.placed("inferred")).isPositive();
    assertThat(report.total("Churn.applyAsLong")).isPositive();
    assertThat(report.json().required("other").findValuesAsText("name"))
        .contains("Unloaded classes");
  }

  @OnEachJdk
  void aThreadWithAnAlternateSignalStackKeepsItAndItsFrames(int feature) throws Exception {
    Host.assumeInstalled("cc");
    Files.writeString(box.file("altstack.c"), ALTERNATE_STACK);
    box.exec("cc", "-shared", "-fPIC", "-o", "altstack.so", "altstack.c").succeeded();
    String library = "-agentpath:" + box.file("altstack.so");

    Result split = box.exec(box.java(Jdks.of(feature), library, Sandbox.agent(""), "Split", 500));

    assertThat(split.succeeded().out()).isEqualTo("kept\n");
    ParsedReport report = box.report().whole();
    assertThat(report.total("Split.spend")).isGreaterThan(report.samples() / 2);
  }

  /** It shows that no path needs the ticker, and nothing of macOS itself. */
  @Test
  void theSourcesForMacOsRecordWhenBuiltHere() throws Exception {
    Host.assumeInstalled("cc");
    Path dyld = Files.createDirectory(box.file("mach-o")).resolve("dyld.h");
    Files.writeString(dyld, DYLD);
    box.exec(
            "sh",
            "-c",
            "cc -w -shared -fPIC -fvisibility=hidden -pthread -include mach-o/dyld.h -I. -I\"$0\""
                + " -I\"$1\" -I\"$1/linux\" -o own \"$0\"/*.c \"$0\"/macos/*.c -ldl",
            Sandbox.CHECKOUT.resolve("native/src/main/c"),
            Jdk.CURRENT.home().resolve("include"))
        .succeeded();
    Path jar = copyOfAgent();
    try (FileSystem entries = FileSystems.newFileSystem(jar)) {
      Path macos = entries.getPath("dev/hotline/lib/macos");
      Path profiler = entries.getPath(LIBRARY).resolveSibling("libasyncProfiler.so");
      Files.copy(box.file("own"), macos.resolve("libhotline.dylib"), REPLACE_EXISTING);
      Files.copy(profiler, macos.resolve("libasyncProfiler.so"), REPLACE_EXISTING);
    }
    List<String> java = box.java(Jdks.target(), "-Dos.name=Mac OS X");

    box.exec(java, "-javaagent:" + jar + "=interval=1ms", "Split", 800).succeeded();

    ParsedReport cpu = box.report().whole().splitsThreeToOne();
    assertThat(cpu.engine()).isEqualTo("poll");
    assertThat(cpu.placed("jvm")).isLessThan(0.5);

    String events = "-javaagent:" + jar + "=event=cpu+wall+alloc";
    box.exec(java, events, "Leaky", "", 400).succeeded();

    assertThat(box.report().whole().total("Leaky.main")).isPositive();
    assertThat(box.report().recording().required("intervalNanos").asLong()).isEqualTo(10_000_000);
    assertThat(box.report("--event", "alloc").engine()).isEqualTo("jvmti");
    assertThat(box.report("--event", "alloc").self("Leaky.main")).isGreaterThan(100 << 20);
    assertThat(box.report().warnings()).anyMatch(it -> it.contains("more than their share"));
  }

  @Test
  void withNoCompilerReportsSayWhatTheyLack() throws Exception {
    box.exec(box.java(Jdks.target(), agentBuiltWith("/nonexistent"), "Split", 300)).succeeded();

    ParsedReport report = box.report().whole();

    assertThat(report.self("Split.three")).isPositive();
    assertThat(report.placed("jvm")).isEqualTo(1);
    assertThat(report.warnings()).anyMatch(w -> w.matches("lines are the JVM's own.*C compiler.*"));
  }
}
