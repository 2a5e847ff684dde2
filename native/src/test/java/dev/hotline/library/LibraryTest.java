package dev.hotline.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the tests in {@code src/test/c}, each in a process of its own, and tests the build. */
@EnabledOnOs(OS.LINUX)
class LibraryTest {
  private static final String JDK = System.getProperty("java.home");
  private static final String CC = System.getenv().getOrDefault("CC", "cc");
  private static final String SANITIZERS = "-fsanitize=address,undefined";
  private static final String FLAGS =
      "-std=c11 -D_POSIX_C_SOURCE=200809L -O1 -g -Wall -Wextra -Werror -pthread -Isrc/main/c"
          + " -Isrc/main/c/linux -fno-sanitize-recover=all -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc";

  private record Result(int exit, String output) {
    String succeeded() {
      assertThat(exit).as(output).isZero();
      return output;
    }
  }

  @TestFactory
  Stream<DynamicTest> underSanitizers() throws Exception {
    String program = "target/unit-tests";
    Path empty = Files.writeString(Path.of("target/empty.c"), "int main(void) { return 0; }\n");
    Result probe = run("env", CC, SANITIZERS, "-o", program, empty.toString());
    assumeTrue(probe.exit() == 0, "no C compiler with sanitizers: " + probe.output());

    List<String> compile = new ArrayList<>(List.of(CC, SANITIZERS, "-o", program));
    compile.addAll(List.of(FLAGS.split(" ")));
    compile.addAll(List.of("-isystem", JDK + "/include", "-isystem", JDK + "/include/linux"));
    for (String name :
        List.of(
            "allocations",
            "buffer",
            "copy",
            "linux/ledger",
            "methods",
            "pack",
            "spacing",
            "store",
            "stubs")) {
      compile.add("src/main/c/" + name + ".c");
    }
    try (Stream<Path> files = Files.list(Path.of("src/test/c"))) {
      files.map(Path::toString).filter(name -> name.endsWith(".c")).forEach(compile::add);
    }
    run(compile.toArray(String[]::new)).succeeded();

    List<String> names = run(program).succeeded().lines().sorted().toList();
    assertThat(names).isNotEmpty();
    return names.stream().map(name -> dynamicTest(name, () -> run(program, name).succeeded()));
  }

  @Test
  void buildGoesOnWithNoCompilerAndLeavesNoStaleLibrary(@TempDir Path directory) throws Exception {
    Path library = Files.createDirectory(directory.resolve("linux-x64")).resolve("libhotline.so");
    Files.writeString(library, "stale");

    Result build = run("env", "CC=/nonexistent", "sh", "build", JDK, directory.toString());

    assertThat(build.succeeded()).contains("no C compiler");
    assertThat(library).doesNotExist();
  }

  @Test
  void buildRepeatsOnlyWhatHasChangedOrIsGone(@TempDir Path directory) throws Exception {
    Path log = directory.resolve("log");
    Path compiler =
        Files.writeString(
            directory.resolve("cc"),
            """
            #!/bin/sh
            while [ $# -gt 1 ] && [ "$1" != -o ]; do shift; done
            [ "$1" != -o ] || echo "$2" | tee "$2" >>"$(dirname "$0")/log"
            """);
    compiler.toFile().setExecutable(true);
    String built = directory.resolve("lib").toString();

    for (String flag : List.of("-g", "-g", "-g0")) {
      run("env", "CC=" + compiler, "sh", "build", JDK, built, flag).succeeded();
    }
    assertThat(Files.readAllLines(log)).hasSize(2);

    Files.delete(Path.of(Files.readAllLines(log).get(0)));
    run("env", "CC=" + compiler, "sh", "build", JDK, built, "-g0").succeeded();
    assertThat(Files.readAllLines(log)).hasSize(3);
  }

  private static Result run(String... command) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    // Each test checks for leaks itself, since the sanitizer's check needs ptrace.
    builder.environment().put("ASAN_OPTIONS", "detect_leaks=0:quarantine_size_mb=16");
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Result(process.waitFor(), output);
  }
}
