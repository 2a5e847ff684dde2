package dev.hotline.e2e.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A JVM of another platform, which a Linux machine with x86-64 and glibc can run. */
public enum OtherPlatform {
  /** Under qemu-user, from the directory in {@code $HOTLINE_TEST_ARM64} that has its files. */
  ARM64 {
    @Override
    List<String> launcher(Sandbox box) throws Exception {
      String root = System.getenv("HOTLINE_TEST_ARM64");
      assumeTrue(root != null, "HOTLINE_TEST_ARM64 names no directory with a JDK for arm64");
      Host.assumeInstalled("qemu-aarch64");
      try (Stream<Path> homes = Files.list(Path.of(root, "usr/lib/jvm"))) {
        Path java =
            homes.map(home -> home.resolve("bin/java")).filter(Files::exists).findAny().get();
        return List.of("qemu-aarch64", "-cpu", "neoverse-n1", "-L", root, java.toString());
      }
    }
  },

  /**
   * A JDK that was built for glibc, with musl as its loader and its only C library, as Alpine's
   * gcompat runs one. That takes a JDK with the C++ library linked in, such as Temurin.
   */
  MUSL {
    @Override
    List<String> launcher(Sandbox box) throws Exception {
      assumeTrue(Files.exists(Path.of(MUSL_LOADER)), "musl is not installed");
      Host.assumeInstalled("cc");
      Path jdk = Jdks.of(25).home();
      Path home = Files.createDirectories(box.file("musl/bin")).getParent();
      Files.createSymbolicLink(home.resolve("lib"), jdk.resolve("lib"));
      String padded = MUSL_LOADER + "\0".repeat(GLIBC_LOADER.length() - MUSL_LOADER.length());
      String launcher = Files.readString(jdk.resolve("bin/java"), ISO_8859_1);
      Path java = home.resolve("bin/java");
      Files.writeString(java, launcher.replace(GLIBC_LOADER, padded), ISO_8859_1);
      java.toFile().setExecutable(true);
      Path source = Files.writeString(home.resolve("missing.c"), MISSING_FROM_MUSL);
      Path missing = home.resolve(Path.of(GLIBC_LOADER).getFileName());
      box.exec("cc", "-shared", "-fPIC", "-nostdlib", "-fno-builtin", "-o", missing, source)
          .succeeded();
      String path = "LD_LIBRARY_PATH=" + jdk.resolve("lib/server") + ":" + home;
      List<String> command = List.of("env", path, "LD_PRELOAD=" + missing, java.toString());
      assumeTrue(box.exec(command, "-version").exit() == 0, "this JDK 25 needs more of glibc");
      return command;
    }
  };

  private static final String GLIBC_LOADER = "/lib64/ld-linux-x86-64.so.2";
  private static final String MUSL_LOADER = "/lib/ld-musl-x86_64.so.1";
  private static final String MISSING_FROM_MUSL =
      """
      #include <dlfcn.h>
      #include <stdlib.h>
      #include <string.h>

      void *__rawmemchr(const void *in, int byte) { return memchr(in, byte, (size_t)-1 / 4); }
      void *__sched_cpualloc(size_t cpus) { return calloc(cpus / 64 + 1, 8); }
      void __sched_cpufree(void *set) { free(set); }
      char *__strdup(const char *text) { return strdup(text); }
      char *__strtok_r(char *text, const char *by, char **at) { return strtok_r(text, by, at); }
      void *dlvsym(void *in, const char *name, const char *version) { return dlsym(in, name); }
      int malloc_trim(size_t kept) { return 0; }
      """;

  abstract List<String> launcher(Sandbox box) throws Exception;

  /** The words that start its {@code java} with the {@link Programs}, or else skips the test. */
  public List<String> java(Sandbox box) throws Exception {
    Host.assumeInstalled("zig");
    return Sandbox.spread(
        launcher(box), "-Djava.io.tmpdir=" + box.temporary(), "-cp", box.programs());
  }
}
