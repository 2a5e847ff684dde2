package dev.hotline.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.Jvmti;
import dev.hotline.agent.host.TempDirectory;
import dev.hotline.util.JvmArguments;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/**
 * Has the JIT compile the agent with C1 alone, until this is closed. C2 would spend more time on
 * our code than that code then runs for, while the program's methods wait in the same queue.
 */
final class JitRestraint implements AutoCloseable {
  private static final String DIRECTIVE =
      "{match: [\"dev/hotline/agent/*.*\", \"dev/hotline/format/*.*\", \"dev/hotline/jfr/*.*\","
          + " \"dev/hotline/stack/*.*\", \"dev/hotline/util/*.*\", \"dev/hotline/shaded/*.*\"],"
          + " c2: {Exclude: true}}";

  private final String library =
      System.getProperty("java.home") + "/lib/" + System.mapLibraryName("management_ext");
  private boolean applied;

  void apply() {
    // A directive goes by name, and the annotator has classes of the same names.
    boolean isHotline = System.getProperty("java.class.path", "").endsWith("hotline.jar");
    if (!Jvmti.isLoaded() || isHotline || !hasC1(Jvm.arguments())) {
      return;
    }
    try (TempDirectory temporary = TempDirectory.open()) {
      Path file = temporary.file("directive.json");
      try (OutputStream out = new FileOutputStream(file.toFile())) {
        out.write(DIRECTIVE.getBytes(UTF_8));
      }
      applied = Jvmti.diagnose(library, "Compiler.directives_add \"" + file + "\"") != null;
    } catch (IOException | OutOfMemoryError e) {
      // The recording is the same without it, and only costs more.
    }
  }

  /** Without it, the agent would be left in the interpreter. */
  static boolean hasC1(List<String> arguments) {
    for (String argument : arguments) {
      if (argument.contains("CompilationMode=high-only")) {
        return false;
      }
    }
    return JvmArguments.flag(arguments, "TieredCompilation").orElse(true);
  }

  /** Only the latest directive can be removed, and that may be somebody else's by now. */
  @Override
  public void close() {
    String all = applied ? Jvmti.diagnose(library, "Compiler.directives_print") : null;
    if (all != null && all.startsWith("matching: dev/hotline/", all.indexOf("matching: "))) {
      Jvmti.diagnose(library, "Compiler.directives_remove");
    }
  }
}
