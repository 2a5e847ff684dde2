package dev.hotline.netbeans.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.openide.modules.InstalledFileLocator;
import org.openide.util.RequestProcessor;

/** One run of the command line that the plugin carries, on the IDE's own JDK. */
final class BundledHotline {
  private static final String MODULE = "dev.hotline.netbeans";
  private static final String JAR = "modules/ext/" + MODULE + "/dev-hotline/hotline.jar";

  private final Process process;
  private final CompletableFuture<String> out = new CompletableFuture<>();

  /** What a command printed. */
  record Printed(String out, String messages) {}

  BundledHotline(String... arguments) throws IOException {
    File jar = InstalledFileLocator.getDefault().locate(JAR, MODULE, false);
    if (jar == null) {
      throw new IOException("the plugin has lost its " + JAR + "; install it again");
    }
    List<String> command = new ArrayList<>();
    command.add(new File(System.getProperty("java.home"), "bin/java").getPath());
    command.add("-Dhotline.stopWithInput=true");
    command.addAll(List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-jar", jar.getPath()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    // These are meant for the user's programs.
    List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
        .forEach(builder.environment()::remove);
    this.process = builder.start();
    RequestProcessor.getDefault().execute(this::readOutput);
  }

  private void readOutput() {
    try {
      out.complete(new String(process.getInputStream().readAllBytes(), UTF_8));
    } catch (IOException e) {
      out.completeExceptionally(e);
    }
  }

  /**
   * Waits for its end.
   *
   * @throws IOException with the command's own words, if it fails
   */
  Printed await() throws IOException {
    String messages =
        new String(process.getErrorStream().readAllBytes(), UTF_8)
            .replaceAll("(?m)^hotline: ", "")
            .strip();
    int exit = process.onExit().join().exitValue();
    if (exit != 0) {
      throw new IOException(messages.isEmpty() ? "Hotline ended with code " + exit : messages);
    }
    return new Printed(out.join(), messages);
  }

  /** Does to an attach what Ctrl-C would. On Windows, Java's own way would kill it outright. */
  boolean interrupt() {
    try {
      process.getOutputStream().close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
