package dev.hotline.annotator.own;

import dev.hotline.annotator.profile.Origin;
import dev.hotline.annotator.profile.Resources;
import dev.hotline.annotator.profile.SourceFile;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What names say about whose code a class is. */
public final class Libraries {
  private static final Properties NAMES =
      Resources.properties(Libraries.class, "libraries.properties");
  // Under these, the next part of a package still names no product, but only a host or a
  // foundation.
  private static final Pattern UMBRELLA =
      Pattern.compile(
          "\\w+\\.(?:github|gitlab|bitbucket|sourceforge|sf|apache|eclipse|codehaus|google|googlecode|jetbrains|openjdk|springframework|jboss|sun|oracle)|[a-z]{2}\\.(?:co|com|ac|edu|gov|net|org)");
  private static final Pattern DOMAIN =
      Pattern.compile("[a-z]{2}|com|org|net|edu|gov|dev|info|biz|tech|tools|software|cloud|xyz");
  private static final Pattern RELOCATED =
      Pattern.compile(
          "(?:^|\\.)(?:shaded?|shadow|relocated|repackaged|jarjar|thirdparty|vendored)\\.");
  // Kotlin and Scala put two dollars into the names of classes that the user wrote.
  private static final Pattern GENERATED =
      Pattern.compile(
          "\\$\\$(?!inlined|anon)\\w|\\$(?:Proxy\\d|HibernateProxy|ByteBuddy|MockitoMock|auxiliary)|_(?:ClientProxy|Subclass)\\b|_(?:Accessor|Instantiator)_|\\$quarkusrestinvoker\\$|\\.\\$[\\w$]+\\$(?:Definition|Introspection)\\b|jmh_generated\\.");

  private Libraries() {}

  /** For a row of a table: {@code Tomcat}, {@code xz} or {@code org.acme}. */
  public static String nameOf(SourceFile file) {
    if (file.isFromJdk()) {
      return "JDK";
    }
    String name = file.packageName();
    Origin origin = Origin.of(file.origin());
    return known(name)
        .orElseGet(
            () ->
                origin.isDependency()
                    ? origin.jarName().replaceFirst("(-\\d.*)?\\.[jw]ar$", "")
                    : name.isEmpty() ? file.name() : rootOf(name));
  }

  /** Whether the user can hardly have compiled it, wherever it is from. */
  public static boolean isForeign(SourceFile file) {
    return file.isFromJdk()
        || isKnown(file.packageName())
        || Origin.of(file.origin()).isDependency();
  }

  /** Whether it is a well-known library's package, or a copy that a build has moved. */
  static boolean isKnown(String packageName) {
    return known(packageName).isPresent() || RELOCATED.matcher(packageName + ".").find();
  }

  private static Optional<String> known(String packageName) {
    Matcher moved = RELOCATED.matcher(packageName);
    String name = moved.find() ? packageName.substring(moved.end()) : packageName;
    for (int end = name.length(); end > 0; end = name.lastIndexOf('.', end - 1)) {
      String library = NAMES.getProperty(name.substring(0, end));
      if (library != null) {
        return Optional.of(library);
      }
    }
    return Optional.empty();
  }

  /** Whether a framework made the class up, as it does a proxy. */
  public static boolean isGenerated(String className) {
    return GENERATED.matcher(className).find();
  }

  /** The part of a package that its maker's other packages share, such as {@code com.acme}. */
  static String rootOf(String packageName) {
    List<String> parts = List.of(packageName.split("\\.", -1));
    int length =
        parts.size() < 2 || !DOMAIN.matcher(parts.get(0)).matches()
            ? 1
            : UMBRELLA.matcher(parts.get(0) + "." + parts.get(1)).matches() ? 3 : 2;
    return String.join(".", parts.subList(0, Math.min(length, parts.size())));
  }
}
