package dev.hotline.cli;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;

/**
 * What this program was built from.
 *
 * @param commit its abbreviated id, or other text where the build had no repository to ask
 * @param modified whether a tracked file differed from that commit
 */
record Build(String version, String commit, boolean modified) {
  private static final String RESOURCE = "build.properties";

  static Build current() throws IOException {
    Properties facts = new Properties();
    try (InputStream in = Build.class.getResourceAsStream(RESOURCE)) {
      if (in == null) {
        throw new FileNotFoundException("hotline.jar lacks " + RESOURCE + "; build it again");
      }
      facts.load(in);
    }
    return new Build(
        facts.getProperty("version"),
        facts.getProperty("commit"),
        Boolean.parseBoolean(facts.getProperty("modified")));
  }

  /** The answer to {@code --version}. */
  String describe() {
    String source =
        commit.matches("\\p{XDigit}+")
            ? "commit " + commit + (modified ? ", modified" : "")
            : "commit unknown";
    return "hotline " + version + " (" + source + ")\n";
  }
}
