package dev.hotline.agent.host;

import dev.hotline.util.Failures;
import dev.hotline.util.Platform;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Loads a native library that the agent's jar carries. */
public final class BundledLibrary {
  private static final String FOLDERS = "dev/hotline/lib/";
  private static final String OWN_ON_LINUX = "libhotline.so";

  private BundledLibrary() {}

  /**
   * Unpacks the library, has {@code loader} load it from its path, and removes the file.
   *
   * @throws IOException with the reason, if the library loads from nowhere
   */
  public static <T> T load(String name, Function<String, T> loader) throws IOException {
    byte[] library = read(name);
    String reason = "there is no temporary directory";
    for (Path parent : TempDirectory.parents()) {
      try (TempDirectory temporary = new TempDirectory(parent)) {
        try (OutputStream out = new FileOutputStream(temporary.file(name).toFile())) {
          out.write(library);
        }
        return loader.apply(temporary.file(name).toString());
      } catch (IOException | UnsatisfiedLinkError | IllegalCallerException e) {
        reason = Failures.describe(e);
      }
    }
    throw new IOException(name + " does not load: " + reason);
  }

  private static byte[] read(String name) throws IOException {
    Machine machine = new Machine(Path.of("/"));
    for (String resource : resourcesOf(name, machine)) {
      try (InputStream in = BundledLibrary.class.getResourceAsStream("/" + resource)) {
        if (in != null) {
          return in.readAllBytes();
        }
      }
    }
    throw new IOException("this build has no " + name + " for " + folderOf(machine.platform()));
  }

  /** The best first. async-profiler has one build for both C libraries. */
  static List<String> resourcesOf(String name, Machine machine) {
    String folder = FOLDERS + folderOf(machine.platform()) + "/";
    return name.equals(OWN_ON_LINUX) && machine.usesMusl()
        ? List.of(folder + "libhotline-musl.so", folder + name)
        : List.of(folder + name);
  }

  /** Whether any build has Hotline's own library for a platform. */
  public static boolean canBeBuiltFor(Platform platform) {
    return (platform.os() == Platform.Os.LINUX || platform.os() == Platform.Os.MACOS)
        && List.of("x64", "arm64").contains(platform.processor());
  }

  /** The file name of Hotline's own library, by which a JVM looks for it. */
  public static String ownName(Platform platform) {
    return platform.os() == Platform.Os.MACOS ? "libhotline.dylib" : OWN_ON_LINUX;
  }

  /**
   * Where the jar has a library for this platform. That for Linux is the build for glibc, which
   * calls nothing that musl lacks, and so suits a JVM of either kind.
   */
  public static String resourceOf(String name) {
    return FOLDERS + folderOf(Platform.current()) + "/" + name;
  }

  private static String folderOf(Platform platform) {
    String os = platform.os().name().toLowerCase(Locale.ROOT);
    return platform.os() == Platform.Os.MACOS ? os : os + "-" + platform.processor();
  }
}
