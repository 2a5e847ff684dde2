package dev.hotline.agent.host;

import dev.hotline.util.Failures;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.Function;

/** Loads a native library that the agent's jar carries. */
public final class BundledLibrary {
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
    try (InputStream in = BundledLibrary.class.getResourceAsStream("/" + resourceOf(name))) {
      if (in == null) {
        throw new IOException("this build has no " + name + " for " + platform());
      }
      return in.readAllBytes();
    }
  }

  /** Where the jar has a library for this platform. */
  public static String resourceOf(String name) {
    return "dev/hotline/lib/" + platform() + "/" + name;
  }

  private static String platform() {
    String arch = System.getProperty("os.arch");
    if (Machine.isMac()) {
      return "macos";
    }
    String os = Machine.isLinux() ? "linux" : System.getProperty("os.name");
    return os + "-" + (arch.equals("amd64") ? "x64" : arch.equals("aarch64") ? "arm64" : arch);
  }
}
