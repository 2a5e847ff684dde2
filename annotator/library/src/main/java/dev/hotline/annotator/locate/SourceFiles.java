package dev.hotline.annotator.locate;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;

import dev.hotline.annotator.profile.HiddenClasses;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.format.ClassInfo;
import dev.hotline.stack.Frame;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The source file of each class. All that have one path and version are one file. */
final class SourceFiles {
  private final Map<String, ClassInfo> classes;
  private final Map<String, SourceFile> byClass = new HashMap<>();
  private final Map<String, SourceFile> byPath = new HashMap<>();

  SourceFiles(Profile profile) {
    this.classes = profile.classes();
    // A file takes its origin from a class that has one, whichever class was sampled first.
    for (Frame frame : profile.stacks().frames()) {
      if (frame.line() != Frame.NO_LINE && classes.containsKey(frame.method().className())) {
        of(frame.method().className());
      }
    }
  }

  SourceFile of(String className) {
    return byClass.computeIfAbsent(
        className, name -> shared(SourceFile.of(name, nearestInfo(name))));
  }

  /** The file of one among several versions of a class. */
  SourceFile of(ClassInfo version, String label) {
    String path = SourceFile.of(version.name(), version).path();
    return shared(new SourceFile(path, version.origin(), label));
  }

  /** A file whose code was inlined, merged or translated into a class of {@code host}. */
  SourceFile of(Smap.Position position, SourceFile host) {
    String className = position.className();
    String beside = host.path().substring(0, host.path().length() - host.name().length());
    String extension = host.name().substring(host.name().lastIndexOf('.') + 1);
    String directories =
        position.directory().orElse(position.fileName().endsWith("." + extension) ? beside : "");
    String path = new SourceFile(directories + position.fileName(), "").path();
    if (path.equals(host.path())) {
      return host;
    }
    // Its own classes need never load, so its nearest relative tells which library it is from.
    return byPath.computeIfAbsent(
        host.versioned(path),
        key ->
            new SourceFile(
                path,
                classes.values().stream()
                    .filter(type -> kinship(type.name(), className) > kinshipOf(host, className))
                    .max(
                        comparingInt((ClassInfo type) -> kinship(type.name(), className))
                            .thenComparing(comparing(ClassInfo::name)))
                    .map(ClassInfo::origin)
                    .orElse(host.origin()),
                host.version()));
  }

  private static int kinshipOf(SourceFile file, String className) {
    return kinship(file.packageName(), className);
  }

  /** How many leading parts two names share. */
  private static int kinship(String one, String other) {
    int mismatch = Arrays.mismatch(one.split("\\."), other.split("\\."));
    return mismatch < 0 ? one.split("\\.").length : mismatch;
  }

  private SourceFile shared(SourceFile file) {
    return byPath.computeIfAbsent(file.versioned(file.path()), path -> file);
  }

  /** A class that names no source file, as after its unloading, is in that of an enclosing one. */
  private @Nullable ClassInfo nearestInfo(String fullName) {
    ClassInfo own = classes.get(fullName);
    if (own != null && !own.sourceFile().isEmpty()) {
      return own;
    }
    String className = HiddenClasses.plain(fullName);
    int dot = className.lastIndexOf('.');
    for (int end = className.length(); end > dot + 1; end = className.lastIndexOf('$', end - 1)) {
      ClassInfo info = classes.get(className.substring(0, end));
      if (info != null && !info.sourceFile().isEmpty()) {
        return info;
      }
    }
    return own;
  }
}
