package dev.hotline.annotator.read;

import dev.hotline.format.BlockSink;
import dev.hotline.format.ClassFiles;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;

/** Finds class files in a Spring Boot jar or a war, where a class path does not reach. */
final class NestedClasses {
  private static final Pattern CLASS = Pattern.compile("((?:BOOT|WEB)-INF/classes)/(.+)");
  private static final Pattern LIBRARY = Pattern.compile("(?:BOOT|WEB)-INF/lib/.+\\.jar");

  private NestedClasses() {}

  /** Writes the blocks for those of the wanted classes that it finds, and strikes them off. */
  static void describe(File jar, Set<String> wanted, BlockSink out) {
    String outer = "jar:" + jar.toURI().normalize() + "!/";
    try (ZipFile zip = new ZipFile(jar)) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        Matcher own = CLASS.matcher(entry.getName());
        if (own.matches()) {
          try (InputStream in = zip.getInputStream(entry)) {
            describe(own.group(2), in, outer + own.group(1) + "!/", wanted, out);
          }
        } else if (LIBRARY.matcher(entry.getName()).matches()) {
          try (ZipInputStream in = new ZipInputStream(zip.getInputStream(entry))) {
            for (ZipEntry inner = in.getNextEntry(); inner != null; inner = in.getNextEntry()) {
              describe(inner.getName(), in, outer + entry.getName() + "!/", wanted, out);
            }
          }
        }
      }
    } catch (IOException | IllegalArgumentException e) {
      return; // As on any class path, what is not a readable jar is passed over.
    }
  }

  private static void describe(
      String resource, InputStream in, String origin, Set<String> wanted, BlockSink out)
      throws IOException {
    String name = resource.replaceFirst("\\.class$", "").replace('/', '.');
    if (resource.endsWith(".class") && wanted.remove(name)) {
      ClassFiles.keep(name, in.readNBytes(ClassPath.MAX_CLASS_BYTES), origin).writeTo(out);
    }
  }
}
