package dev.hotline.annotator.read;

import dev.hotline.stack.Marks;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the CPU time that a program's threads spent on taking samples of other events. It is the
 * agent's, and would otherwise make each line that allocates or waits look dearer than it is.
 */
final class SamplerWork {
  // The JVM's way to its callbacks, and the callbacks themselves for a JVM that has no symbols.
  private static final List<String> ENTRIES =
      List.of(
          Marks.WOKEN.method().name(),
          "WallClock::signalHandler",
          "JvmtiSampledObjectAllocEventCollector::~",
          "JvmtiExport::post_sampled_object_alloc",
          "JvmtiExport::post_monitor_contended_enter",
          "ObjectSampler::SampledObjectAlloc",
          "LockTracer::MonitorContendedEnter",
          "LockTracer::recordContendedLock");
  // Of our own library, and too plain a name to be matched by its start.
  private static final String OWN_CALLBACK = "on_object";

  private SamplerWork() {}

  /** The ids of the stacks that are within such work. */
  static BitSet in(StackTree stacks) {
    BitSet within = new BitSet();
    for (int stack = 1; stack < stacks.size(); stack++) {
      within.set(stack, within.get(stacks.caller(stack)) || isEntry(stacks.frame(stack).method()));
    }
    return within;
  }

  private static boolean isEntry(Method method) {
    return method.className().isEmpty()
        && (method.name().equals(OWN_CALLBACK)
            || ENTRIES.stream().anyMatch(method.name()::startsWith));
  }
}
