package dev.hotline.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns what editors call their documents into paths. Not all of them encode a URI as it says. */
final class Uris {
  private static final Pattern FILE =
      Pattern.compile("(?s)file:(?://(?:localhost)?(?=/))?(?:/(?=[A-Za-z]:))?(.*)");

  private Uris() {}

  /** What is no file, such as a jar's entry, gets a path that only ends in its source's name. */
  static Path pathOf(String uri) {
    Matcher file = FILE.matcher(decoded(uri));
    if (file.matches()) {
      return fileAt(Path.of(""), file.group(1));
    }
    String name =
        decoded(uri.replaceFirst("(?s)[?#].*", ""))
            .replaceFirst("(?s).*[/:]", "")
            .replaceFirst("(?:\\$.*)?\\.class$", ".java");
    return fileAt(Path.of(File.separator, "no file", Integer.toHexString(uri.hashCode())), name);
  }

  /** A name that no file can have becomes one that no file has. */
  static Path fileAt(Path directory, String name) {
    try {
      return directory.resolve(name).toAbsolutePath().normalize();
    } catch (IllegalArgumentException e) {
      return directory.resolve(name.replaceAll("[^\\w./-]", "_")).toAbsolutePath();
    }
  }

  private static String decoded(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      return text;
    }
  }
}
