package dev.hotline.annotator.jit;

import dev.hotline.annotator.bytecode.ClassFile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.format.ClassBytes;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

/** The bytecode of the methods whose class files a recording holds. */
final class CallIndex {
  private final Recording recording;
  private final Map<ClassBytes, Map<Method, MethodCalls>> parsed = new HashMap<>();

  CallIndex(Recording recording) {
    this.recording = recording;
  }

  private List<MethodCalls> versionsOf(Method method) {
    return recording.classFiles().getOrDefault(method.className(), List.of()).stream()
        .map(file -> parsed.computeIfAbsent(file, it -> ClassFile.eachMethod(it, MethodCalls::of)))
        .map(methods -> methods.get(method))
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /** The bytecode that a scope was compiled from. An agent may have changed the class file's. */
  Optional<MethodCalls> of(MethodCopy scope, CompiledBody body) {
    int ran = lengthIn(body, scope.method);
    List<MethodCalls> fitting =
        versionsOf(scope.method).stream()
            .filter(it -> ran == 0 ? hasTheCallsOf(scope, it) : it.length() == ran)
            .toList();
    return fitting.size() == 1 ? Optional.of(fitting.get(0)) : Optional.empty();
  }

  private static boolean hasTheCallsOf(MethodCopy scope, MethodCalls bytecode) {
    return scope.points.entrySet().stream()
        .allMatch(it -> !it.getValue().isLogged() || bytecode.invokes().containsKey(it.getKey()));
  }

  /** The length of a callee's bytecode, if it has some and that is known. */
  OptionalInt lengthOf(Method callee, CompiledBody body) {
    List<MethodCalls> versions = versionsOf(callee);
    int ran = lengthIn(body, callee);
    int length = ran == 0 && versions.size() == 1 ? versions.get(0).length() : ran;
    return length == 0 ? OptionalInt.empty() : OptionalInt.of(length);
  }

  private static int lengthIn(CompiledBody body, Method method) {
    NmethodCalls code = body.code();
    return code == null ? 0 : code.lengths().getOrDefault(method, 0);
  }

  /** Whether a frame is known to be at a call that has one target whatever its receiver. */
  boolean isBound(Frame frame) {
    List<MethodCalls> versions = versionsOf(frame.method());
    MethodCalls.Invoke invoke =
        versions.size() == 1 ? versions.get(0).invokes().get(frame.bci()) : null;
    return invoke != null && invoke.isBound();
  }

  boolean has(Method method) {
    return recording.classFiles().containsKey(method.className());
  }

  boolean isIntrinsicCandidate(Method method) {
    return versionsOf(method).stream().anyMatch(MethodCalls::intrinsic);
  }
}
