package dev.hotline.annotator.locate;

import dev.hotline.annotator.bytecode.ClassFile;
import dev.hotline.annotator.bytecode.LineTable;
import dev.hotline.annotator.bytecode.MethodCode;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.format.ClassInfo;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The lines of each method whose class file is in the profile. */
final class MethodLines {
  private final Profile profile;
  private final Map<Key, Map<Method, LineTable>> classes = new ConcurrentHashMap<>();

  private record Key(String className, long hash) {}

  MethodLines(Profile profile) {
    this.profile = profile;
  }

  /** The table of each method of one version of a class, or none if its file is not stored. */
  Map<Method, LineTable> of(ClassInfo type) {
    return classes.computeIfAbsent(
        new Key(type.name(), type.hash()), key -> eachMethod(type, MethodCode::lineTable));
  }

  /** What each line of each method names. It is read anew each time. */
  Map<Method, Map<Integer, Set<String>>> namesIn(ClassInfo type) {
    return eachMethod(type, MethodCode::namesByLine);
  }

  private <T> Map<Method, T> eachMethod(ClassInfo type, Function<MethodCode, T> result) {
    return profile
        .classFile(type.name(), type.hash())
        .map(file -> ClassFile.eachMethod(file, result))
        .orElse(Map.of());
  }

  /** A frame's method, with the descriptor that its engine may have left out. */
  Method methodOf(Frame frame, ClassInfo type) {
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
