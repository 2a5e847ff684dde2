package dev.hotline.annotator.profile;

import dev.hotline.annotator.bytecode.ClassFile;
import dev.hotline.annotator.bytecode.LineTable;
import dev.hotline.annotator.bytecode.MethodCode;
import dev.hotline.format.ClassInfo;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The lines of each method whose class file is in the profile. */
public final class MethodLines {
  private final List<Recording> recordings;
  private final Map<Version, Map<Method, LineTable>> classes = new ConcurrentHashMap<>();

  private record Version(String className, long hash) {}

  public MethodLines(List<Recording> recordings) {
    this.recordings = recordings;
  }

  /** The table of each method of one version of a class, or none if its file is not stored. */
  public Map<Method, LineTable> of(ClassInfo type) {
    return classes.computeIfAbsent(
        new Version(type.name(), type.hash()), version -> eachMethod(type, MethodCode::lineTable));
  }

  /** What each line of each method names. It is read anew each time. */
  public Map<Method, Map<Integer, Set<String>>> namesIn(ClassInfo type) {
    return eachMethod(type, MethodCode::namesByLine);
  }

  private <T> Map<Method, T> eachMethod(ClassInfo type, Function<MethodCode, T> result) {
    return recordings.stream()
        .flatMap(r -> r.classFiles().getOrDefault(type.name(), List.of()).stream())
        .filter(file -> file.hash() == type.hash())
        .findFirst()
        .map(file -> ClassFile.eachMethod(file, result))
        .orElse(Map.of());
  }

  /** A frame's method, with the descriptor that its engine may have left out. */
  public Method methodOf(Frame frame, ClassInfo type) {
    Method given = frame.method();
    if (given.descriptor().isEmpty()) {
      for (Map.Entry<Method, LineTable> method : of(type).entrySet()) {
        if (method.getKey().name().equals(given.name())
            && method.getValue().lines().contains(frame.line())) {
          return method.getKey();
        }
      }
    }
    return given;
  }
}
