package dev.hotline.annotator.tally;

import dev.hotline.annotator.bytecode.ClassFile;
import dev.hotline.annotator.profile.CostKind;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.ClassBytes;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;

/**
 * A line's waits to enter a synchronized method. Its declaration has no bytecode, so they are on
 * its first line, which shows no lock.
 */
final class MethodEntries {
  private final Map<Method, Long> weights = new HashMap<>();
  private final Map<Method, List<ClassBytes>> files = new HashMap<>();

  void add(Sample sample, Profile profile) {
    if (sample.kind() != CostKind.LOCK || !profile.isWait(sample)) {
      return;
    }
    StackTree stacks = profile.stacks();
    int at = sample.stack();
    while (at != StackTree.EMPTY && stacks.frame(at).method().className().isEmpty()) {
      at = stacks.caller(at);
    }
    if (at != StackTree.EMPTY && stacks.frame(at).bci() <= 0) {
      Method method = stacks.frame(at).method();
      weights.merge(method, sample.weight(), Long::sum);
      files.computeIfAbsent(
          method,
          it -> profile.recordings().get(sample.recording()).classFiles().get(it.className()));
    }
  }

  /** It is 0 where the profile lacks the class file. */
  long weight() {
    return weights.entrySet().stream()
        .filter(it -> isSynchronized(it.getKey()))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  private boolean isSynchronized(Method method) {
    return files.getOrDefault(method, List.of()).stream()
        .map(file -> ClassFile.eachMethod(file, code -> code.access()).getOrDefault(method, 0))
        .anyMatch(access -> (access & Opcodes.ACC_SYNCHRONIZED) != 0);
  }
}
