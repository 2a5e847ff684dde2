package dev.hotline.annotator.locate;

import dev.hotline.annotator.bytecode.LineTable;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.CompiledCode;
import dev.hotline.format.DebugRecords;
import dev.hotline.format.FormatException;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Tells which version of a class a frame ran. A frame has only the class's name, so versions are
 * ruled out: by the recording, by the debug records of the code at the sample's address, and by the
 * frame's own bytecode index and line.
 */
final class Versions {
  private final List<Recording> recordings;
  private final MethodLines methodLines;
  private final Map<String, List<Version>> byName = new HashMap<>();
  private final Map<Evidence, List<Version>> inCode = new HashMap<>();

  private record Evidence(int recording, long code, Method method) {}

  Versions(Profile profile, MethodLines methodLines) {
    this.recordings = profile.recordings();
    this.methodLines = methodLines;
    profile.versions().forEach((name, all) -> byName.put(name, VersionLabels.of(all, recordings)));
  }

  boolean hasSeveral(Frame frame) {
    return byName.containsKey(frame.method().className());
  }

  /**
   * The one version that fits.
   *
   * @param code the id of the compiled code that the frame is part of, or {@code Sum.NONE}
   */
  Optional<Version> of(Frame frame, int recording, long code) {
    if (!hasSeveral(frame)) {
      return Optional.empty();
    }
    List<Version> left =
        inCode.computeIfAbsent(new Evidence(recording, code, frame.method()), this::admittedBy);
    if (left.size() > 1) {
      left = keep(left, version -> fits(version.type(), frame, 0));
    }
    return left.size() == 1 ? Optional.of(left.get(0)) : Optional.empty();
  }

  private List<Version> admittedBy(Evidence evidence) {
    Recording recording = recordings.get(evidence.recording());
    List<Version> all = byName.getOrDefault(evidence.method().className(), List.of());
    List<Version> stored = keep(all, version -> VersionLabels.isIn(recording, version.type()));
    List<Version> left = stored.isEmpty() ? all : stored;
    CompiledCode code = recording.code().get(evidence.code());
    if (left.size() == 1 || code == null) {
      return left;
    }
    try {
      DebugRecords records = code.records();
      return keep(left, version -> agrees(version.type(), evidence.method(), records));
    } catch (FormatException e) {
      return left;
    }
  }

  private boolean agrees(ClassInfo type, Method method, DebugRecords records) {
    return records.scopes().frames().stream()
        .filter(frame -> frame.method().equals(method))
        .allMatch(frame -> fits(type, frame, records.bytecodeLength(method)));
  }

  /** A class whose file is not stored is never ruled out. A length of 0 is unknown. */
  private boolean fits(ClassInfo type, Frame frame, int length) {
    Map<Method, LineTable> tables = methodLines.of(type);
    Method method = methodLines.methodOf(frame, type);
    LineTable table = tables.get(method);
    if (table == null) {
      return tables.isEmpty() || (method.descriptor().isEmpty() && frame.line() == Frame.NO_LINE);
    }
    return table.fits(frame) && (length == 0 || table.length() == 0 || table.length() == length);
  }

  private static List<Version> keep(List<Version> versions, Predicate<Version> test) {
    return versions.stream().filter(test).toList();
  }
}
