package dev.hotline.annotator.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * Tells the sources of JVM programs from all other files. A profile may come from anyone, and names
 * both a directory and a file in it, so without this it could have any file listed.
 */
public final class SourceNames {
  private static final Pattern EXTENSION =
      Pattern.compile(
          "(?i)\\.(java|kts?|scala|sc|groovy|gvy|gradle|cljc?|aj|xtend|jsp[fx]?|tag[fx]?)\\z");
  private static final Pattern FOREIGN = Pattern.compile("(?i)\\.(cljc?|jsp[fx]?|tag[fx]?)\\z");
  private static final Pattern INTERPRETER = Pattern.compile("#!.*\\b(java|groovy|kotlin|scala)");
  private static final int LONGEST_FIRST_LINE = 256;

  private SourceNames() {}

  public static boolean isSource(String fileName) {
    return EXTENSION.matcher(fileName).find();
  }

  /** Whether it is a source with neither the package clause nor the comments of Java's family. */
  static boolean isForeign(String fileName) {
    return FOREIGN.matcher(fileName).find();
  }

  /** Whether a file is one that the system starts a JVM for, which may have any name. */
  static boolean isScript(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return INTERPRETER
          .matcher(new String(in.readNBytes(LONGEST_FIRST_LINE), ISO_8859_1))
          .lookingAt();
    } catch (IOException e) {
      return false;
    }
  }
}
