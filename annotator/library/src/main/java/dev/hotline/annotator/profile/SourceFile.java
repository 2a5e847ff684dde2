package dev.hotline.annotator.profile;

import dev.hotline.format.ClassInfo;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A source file as the profile knows it.
 *
 * @param path the package's directories and the file's name; it never leads out of a directory
 * @param origin the URL that one of its classes came from, or an empty string
 * @param version what tells it from other versions of the file in one profile, or an empty string
 */
public record SourceFile(String path, String origin, String version) {
  private static final List<String> JDK_PREFIXES =
      List.of("java/", "javax/", "jdk/", "sun/", "com/sun/");
  private static final Pattern UNFIT = Pattern.compile("[\\p{Cc}:]");
  private static final Pattern SCRIPT = Pattern.compile("/([^/]+\\.(?:groovy|gvy|kts))$");

  public SourceFile {
    // Names come from the profile, and are used to read and to write files.
    path =
        Arrays.stream(path.replace('\\', '/').split("/"))
            .filter(part -> !part.isEmpty() && !part.equals(".") && !part.equals(".."))
            .map(part -> UNFIT.matcher(part).replaceAll("_"))
            .collect(Collectors.joining("/"));
    path = path.isEmpty() ? "_" : path;
  }

  public SourceFile(String path, String origin) {
    this(path, origin, "");
  }

  /** The file that a class names, or the script that it came from, or what Java would call it. */
  public static SourceFile of(String fullName, @Nullable ClassInfo info) {
    String className = HiddenClasses.plain(fullName);
    int dot = className.lastIndexOf('.');
    String name = info == null ? "" : info.sourceFile();
    name = name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
    Matcher script = SCRIPT.matcher(info == null ? "" : info.origin());
    if (name.isEmpty() && script.find()) {
      name = Origin.decoded(script.group(1));
    } else if (name.isEmpty()) {
      int dollar = className.indexOf('$', dot + 2);
      name = className.substring(dot + 1, dollar < 0 ? className.length() : dollar) + ".java";
    }
    String directories = className.substring(0, dot + 1).replace('.', '/');
    return new SourceFile(directories + name, info == null ? "" : info.origin());
  }

  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** A name of this file, with its version if it has one. */
  public String versioned(String name) {
    return version.isEmpty() ? name : name + " [" + version + "]";
  }

  public String packageName() {
    return path.substring(0, Math.max(0, path.lastIndexOf('/'))).replace('/', '.');
  }

  public boolean isFromJdk() {
    return origin.isEmpty()
        ? JDK_PREFIXES.stream().anyMatch(path::startsWith)
        : origin.startsWith("jrt:/java.") || origin.startsWith("jrt:/jdk.");
  }
}
