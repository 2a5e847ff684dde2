package dev.hotline.annotator.source;

import dev.hotline.annotator.profile.Origin;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;

/**
 * What a repository knows a library by.
 *
 * @param group empty where only the jar's name is known
 */
record Coordinates(String group, String artifact, String version) {
  // These words come from a profile or a jar, and go into paths and into a command to copy.
  private static final String WORD = "\\w[\\w.+-]*";
  private static final Pattern IN_GRADLE =
      Pattern.compile(".*/files-2\\.1/([^/]+)/([^/]+)/([^/]+)/[^/]+/[^/]+");
  private static final Pattern IN_MAVEN =
      Pattern.compile(".*/repository/(.+)/([^/]+)/([^/]+)/\\2-[^/]+");
  private static final Pattern JAR_NAME = Pattern.compile("()(.+?)-(\\d.*)\\.jar");
  private static final Pattern DESCRIPTOR = Pattern.compile("META-INF/maven/.+/pom\\.properties");
  private static final int MAX_DESCRIPTOR_BYTES = 1 << 16;

  /** The libraries in a jar, of which a shaded one has several. */
  static List<Coordinates> of(Origin origin) {
    String path = origin.isNestedJar() ? "" : origin.file();
    List<Coordinates> found = new ArrayList<>();
    parse(IN_GRADLE, path).or(() -> parse(IN_MAVEN, path)).ifPresent(found::add);
    origin
        .path()
        .filter(Files::isRegularFile)
        .ifPresent(jar -> found.addAll(declaredIn(jar, origin)));
    if (found.stream().noneMatch(library -> library.names(origin))) {
      parse(JAR_NAME, origin.jarName()).ifPresent(found::add);
    }
    return found.stream().filter(Coordinates::isValid).distinct().toList();
  }

  private static Optional<Coordinates> parse(Pattern pattern, String text) {
    return Optional.of(pattern.matcher(text))
        .filter(Matcher::matches)
        .map(
            parts ->
                new Coordinates(parts.group(1).replace('/', '.'), parts.group(2), parts.group(3)));
  }

  private static List<Coordinates> declaredIn(Path jar, Origin origin) {
    List<Coordinates> found = new ArrayList<>();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      ZipEntry nested = origin.isNestedJar() ? zip.getEntry(origin.entry()) : null;
      if (nested != null) {
        try (ZipInputStream in = new ZipInputStream(zip.getInputStream(nested))) {
          for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
            if (isDescriptor(entry)) {
              found.add(read(in));
            }
          }
        }
      } else if (!origin.isNestedJar()) {
        for (ZipEntry entry : zip.stream().filter(Coordinates::isDescriptor).toList()) {
          found.add(read(zip.getInputStream(entry)));
        }
      }
    } catch (IOException | IllegalArgumentException e) {
      return found; // The jar's name still says something.
    }
    return found;
  }

  private static boolean isDescriptor(ZipEntry entry) {
    return DESCRIPTOR.matcher(entry.getName()).matches();
  }

  private static Coordinates read(InputStream in) throws IOException {
    Properties pom = new Properties();
    pom.load(new ByteArrayInputStream(in.readNBytes(MAX_DESCRIPTOR_BYTES)));
    return new Coordinates(
        pom.getProperty("groupId", ""),
        pom.getProperty("artifactId", ""),
        pom.getProperty("version", ""));
  }

  private boolean isValid() {
    return (group.isEmpty() || group.matches(WORD))
        && artifact.matches(WORD)
        && version.matches(WORD);
  }

  /** Whether this is the jar's own library, and not one that was shaded into it. */
  boolean names(Origin origin) {
    String name = origin.jarName();
    return name.equals(artifact + ".jar") || name.matches(Pattern.quote(artifact) + "-\\d.*");
  }

  String sourcesJar() {
    return artifact + "-" + version + "-sources.jar";
  }
}
