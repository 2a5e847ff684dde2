package dev.hotline.annotator.tally;

import dev.hotline.annotator.profile.MethodLines;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Frame;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The site of each frame of a profile. */
final class Sites {
  private final Profile profile;
  private final Set<String> classesWithLines = new HashSet<>();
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

  private SourceFile fileOf(String className) {
    return filesByClass.computeIfAbsent(
        className,
        name -> {
          SourceFile file = SourceFile.of(name, profile.classes().get(name));
          return filesByPath.computeIfAbsent(file.path(), path -> file);
        });
  }
}
