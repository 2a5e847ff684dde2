package dev.hotline.bench.libraries;

import dev.hotline.bench.harness.Harness;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The program in {@code benchmarks/workloads/libraries}, built, and the classes of its libraries.
 */
final class LibraryWorkload {
  static final int OLDEST_JDK = 17;

  private static final Pattern VERSIONED = Pattern.compile("META-INF/versions/\\d+/(.*)\\.class");

  // This leaves out META-INF, module-info and package-info.
  private static final Pattern PLAIN = Pattern.compile("([^-]*)\\.class");

  /** Class files by internal name, in the order of the class path. */
  final Map<String, byte[]> classes = new LinkedHashMap<>();

  /** The internal names of which a multi-release jar has further versions. */
  final Set<String> versioned = new HashSet<>();

  private final String classPath;

  private LibraryWorkload(Path target) throws IOException {
    String jars = Files.readString(target.resolve("jars.txt")).strip();
    classPath = target.resolve("classes") + File.pathSeparator + jars;
    for (String jar : jars.split(File.pathSeparator)) {
      read(jar);
    }
  }

  static LibraryWorkload build(Harness harness) throws IOException, InterruptedException {
    return new LibraryWorkload(harness.build("libraries", "compile"));
  }

  /** What follows {@code java} to work in a library for so long. */
  List<String> program(RealLibrary library, int seconds) {
    return program(classPath, library, seconds);
  }

  /** The same, with the classes in a directory in place of the libraries' own. */
  List<String> programWith(Path replacements, RealLibrary library, int seconds) {
    return program(replacements + File.pathSeparator + classPath, library, seconds);
  }

  private static List<String> program(String classPath, RealLibrary library, int seconds) {
    return List.of("-cp", classPath, "Libraries", library.id(), Integer.toString(seconds));
  }

  private void read(String jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar)) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        Matcher plain = PLAIN.matcher(entry.getName());
        Matcher version = VERSIONED.matcher(entry.getName());
        if (plain.matches()) {
          classes.putIfAbsent(plain.group(1), zip.getInputStream(entry).readAllBytes());
        } else if (version.matches()) {
          versioned.add(version.group(1));
        }
      }
    }
  }
}
