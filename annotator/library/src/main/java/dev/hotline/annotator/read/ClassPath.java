package dev.hotline.annotator.read;

import dev.hotline.format.BlockSink;
import dev.hotline.format.ClassFiles;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the class files of a foreign recording, which names no source files of its own. */
final class ClassPath {
  static final int MAX_CLASS_BYTES = 16 << 20;

  // Names come from the recording. These would lead elsewhere as a path or as a URL.
  private static final Pattern NO_CLASS_NAME = Pattern.compile("^$|^\\.|\\.\\.|[/\\\\:\\x00]");
  private static final List<String> BUILD_OUTPUTS =
      List.of(
          "target/classes",
          "target/test-classes",
          "build/classes/java/main",
          "build/classes/kotlin/main",
          "build/classes/scala/main",
          "build/classes/groovy/main",
          "build/classes",
          ".");

  private final List<URL> entries = new ArrayList<>();
  private final List<File> jars = new ArrayList<>();

  ClassPath(Path workingDirectory, String recorded) throws IOException {
    List<String> names = new ArrayList<>(List.of(recorded.split(File.pathSeparator)));
    names.addAll(BUILD_OUTPUTS);
    for (String name : names) {
      File entry = new File(name);
      entry = entry.isAbsolute() ? entry : new File(workingDirectory.toFile(), name);
      if (!name.isEmpty() && (entry.isFile() || entry.isDirectory())) {
        entries.add(entry.toURI().normalize().toURL());
        if (entry.isFile()) {
          jars.add(entry);
        }
      }
    }
  }

  /** Writes the blocks for each class that is found. No class is loaded. */
  void describe(Set<String> classNames, BlockSink out) throws IOException {
    Set<String> left = new HashSet<>(classNames);
    for (File jar : jars) {
      NestedClasses.describe(jar, left, out);
    }
    try (URLClassLoader files = new URLClassLoader(entries.toArray(URL[]::new), null)) {
      for (String name : left) {
        String resource = name.replace('.', '/') + ".class";
        URL found = NO_CLASS_NAME.matcher(name).find() ? null : files.findResource(resource);
        byte[] bytes = found == null ? null : read(files, resource);
        if (found != null && bytes != null) {
          ClassFiles.keep(name, bytes, originOf(found, resource)).writeTo(out);
        }
      }
    }
  }

  /** A class file that cannot be read is as one that is not there, and spoils no report. */
  private static byte @Nullable [] read(ClassLoader files, String resource) {
    try (InputStream in = files.getResourceAsStream(resource)) {
      return in == null ? null : in.readNBytes(MAX_CLASS_BYTES);
    } catch (IOException | SecurityException e) { // The latter is for a jar's broken signature.
      return null;
    }
  }

  /** The URL of the directory or the jar. */
  private static String originOf(URL found, String resource) {
    String url = found.toString();
    for (int depth = resource.split("/").length; depth > 0; depth--) {
      url = url.substring(0, url.lastIndexOf('/'));
    }
    return url.endsWith("!") ? url.substring("jar:".length(), url.length() - 1) : url + "/";
  }
}
