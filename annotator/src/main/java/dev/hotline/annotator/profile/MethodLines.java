package dev.hotline.annotator.profile;

import dev.hotline.format.ClassBytes;
import dev.hotline.format.Frame;
import dev.hotline.format.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** The lines of each method whose class file is in the profile. */
public final class MethodLines {
  private final List<Recording> recordings;
  private final Map<String, Map<Method, List<Integer>>> classes = new HashMap<>();

  public MethodLines(List<Recording> recordings) {
    this.recordings = recordings;
  }

  /** A method's lines in the order of its bytecode, or none if they are not known. */
  public List<Integer> of(Method method) {
    return methodsOf(method.className()).getOrDefault(method, List.of());
  }

  /** A frame's method, with the descriptor that its engine may have left out. */
  public Method methodOf(Frame frame) {
    Method given = frame.method();
    if (given.descriptor().isEmpty()) {
      for (Map.Entry<Method, List<Integer>> method : methodsOf(given.className()).entrySet()) {
        if (method.getKey().name().equals(given.name())
            && method.getValue().contains(frame.line())) {
          return method.getKey();
        }
      }
    }
    return given;
  }

  private Map<Method, List<Integer>> methodsOf(String className) {
    return classes.computeIfAbsent(
        className,
        name ->
            recordings.stream()
                .flatMap(recording -> recording.classFiles().getOrDefault(name, List.of()).stream())
                .findFirst()
                .map(MethodLines::parse)
                .orElse(Map.of()));
  }

  private static Map<Method, List<Integer>> parse(ClassBytes file) {
    Map<Method, List<Integer>> methods = new HashMap<>();
    ClassVisitor visitor =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] exceptions) {
            List<Integer> lines = new ArrayList<>();
            methods.put(new Method(file.name(), name, descriptor), lines);
            return new MethodVisitor(Opcodes.ASM9) {
              @Override
              public void visitLineNumber(int line, Label start) {
                lines.add(line);
              }
            };
          }
        };
    try {
      new ClassReader(file.bytes()).accept(visitor, ClassReader.SKIP_FRAMES);
    } catch (RuntimeException e) {
      return Map.of(); // ASM has no one exception for a class file that it cannot read.
    }
    return methods;
  }
}
