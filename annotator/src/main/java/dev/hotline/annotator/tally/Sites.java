package dev.hotline.annotator.tally;

import dev.hotline.annotator.profile.MethodLines;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Frame;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The site of each frame of a profile. */
final class Sites {
  private final Profile profile;
  private final Set<String> classesWithLines = new LinkedHashSet<>();
  private final Map<String, SourceFile> filesByClass = new HashMap<>();
  private final Map<String, SourceFile> filesByPath = new HashMap<>();
  private final @Nullable Site[] sites;

  Sites(Profile profile, MethodLines methodLines) {
    this.profile = profile;
    List<Frame> frames = profile.stacks().frames();
    for (Frame frame : frames) {
      if (frame.line() != Frame.NO_LINE) {
        classesWithLines.add(frame.method().className());
      }
    }
    // A file takes its origin from a class that has one, whichever class was sampled first.
    classesWithLines.stream().filter(profile.classes()::containsKey).forEach(this::fileOf);
    this.sites = new Site[frames.size()];
    for (int id = 0; id < sites.length; id++) {
      Frame frame = frames.get(id);
      if (frame.line() != Frame.NO_LINE || !isPartOfItsCaller(frame)) {
        sites[id] =
            new Site(fileOf(frame.method().className()), frame.line(), methodLines.methodOf(frame));
      }
    }
  }

  /** The site of a frame, or null for one whose time belongs to the line that called it. */
  @Nullable Site of(int frameId) {
    return sites[frameId];
  }

  /** Tells stubs, native methods and the JVM's own glue from Java code that has lost its lines. */
  private boolean isPartOfItsCaller(Frame frame) {
    String className = frame.method().className();
    if (!frame.kind().isJava() || className.contains("$$Lambda") || className.contains("0x0")) {
      return true;
    }
    ClassInfo info = profile.classes().get(className);
    boolean described = info != null && info.hash() != 0;
    if (info != null && info.nativeMethods().contains(frame.method().name())) {
      return true;
    }
    return classesWithLines.contains(className)
        ? !described
        : fileOf(className).isFromJdk() || className.contains("$Proxy");
  }

  SourceFile fileOf(String className) {
    return filesByClass.computeIfAbsent(
        className,
        name -> {
          SourceFile file = SourceFile.of(name, nearestInfo(name));
          return filesByPath.computeIfAbsent(file.path(), path -> file);
        });
  }

  /** A class that names no source file, as after its unloading, is in that of an enclosing one. */
  private @Nullable ClassInfo nearestInfo(String className) {
    int dot = className.lastIndexOf('.');
    for (int end = className.length(); end > dot + 1; end = className.lastIndexOf('$', end - 1)) {
      ClassInfo info = profile.classes().get(className.substring(0, end));
      if (info != null && !info.sourceFile().isEmpty()) {
        return info;
      }
    }
    return profile.classes().get(className);
  }
}
