package dev.hotline.bench.accuracy;

import dev.hotline.bench.harness.Harness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;

/**
 * Makes each kernel box one number before its loop. That takes no time, but C2 then loses most of
 * the kernel's debug records, as it does in much real code.
 */
final class Boxing {
  private Boxing() {}

  /** Every line keeps its number. */
  static String added(String source) {
    return source
        .replaceFirst("public class \\w+ \\{", "$0 static Integer boxed;")
        .replaceAll("static long run\\(long (\\w+)\\) \\{", "$0 boxed = (int) $1 & 63;");
  }

  /** As {@link Suite#program}, for a copy of the suite that is compiled into a directory. */
  static List<String> program(Suite suite, Harness harness, int millis, Path directory)
      throws IOException {
    Path source = Files.createDirectories(directory).resolve(suite.mainClass + ".java");
    Files.writeString(source, added(Files.readString(suite.source(harness))));
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, "--release", "11", "" + source)
        != 0) {
      throw new IOException(source + " does not compile");
    }
    return Harness.program(directory.toString(), suite.mainClass, Integer.toString(millis));
  }
}
