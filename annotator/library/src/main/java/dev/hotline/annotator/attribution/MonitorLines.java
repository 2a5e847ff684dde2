package dev.hotline.annotator.attribution;

import dev.hotline.annotator.bytecode.ClassFile;
import dev.hotline.annotator.bytecode.MethodCode;
import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.Placement;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.ClassBytes;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.objectweb.asm.Opcodes;

/**
 * Puts a wait for a monitor on its {@code synchronized} line. The interpreter steps past {@code
 * monitorenter} before it blocks, so the JVM names the first line inside the block.
 */
final class MonitorLines {
  private final Profile profile;
  private final StackTree.Builder moved;
  private final IdentityHashMap<ClassBytes, Map<Method, Map<Integer, Integer>>> entries =
      new IdentityHashMap<>();
  private final SortedSet<String> unknownClasses = new TreeSet<>();

  private MonitorLines(Profile profile) {
    this.profile = profile;
    this.moved = new StackTree.Builder(profile.stacks());
  }

  static Profile apply(Profile profile) {
    MonitorLines lines = new MonitorLines(profile);
    List<Sample> samples = new ArrayList<>();
    for (Sample sample : profile.samples()) {
      samples.add(profile.isWait(sample) ? lines.correct(sample) : sample);
    }
    return profile.with(lines.moved.build(), samples).plus(lines.diagnostics());
  }

  private Sample correct(Sample sample) {
    StackTree stacks = profile.stacks();
    Deque<Integer> beyond = new ArrayDeque<>();
    int at = sample.stack();
    for (;
        at != StackTree.EMPTY && stacks.frame(at).method().className().isEmpty();
        at = stacks.caller(at)) {
      beyond.push(stacks.frameId(at));
    }
    // A native method and the entry of a synchronized one have no instruction before them.
    if (at == StackTree.EMPTY || stacks.frame(at).bci() <= 0 || stacks.frame(at).isCompiled()) {
      return sample;
    }
    Frame frame = stacks.frame(at);
    String className = frame.method().className();
    List<ClassBytes> files =
        profile
            .recordings()
            .get(sample.recording())
            .classFiles()
            .getOrDefault(className, List.of());
    if (files.isEmpty()) {
      // A wait in the JDK is charged to its caller, whose line is right.
      if (profile.fileOf(className).isFromJdk()) {
        return sample;
      }
      unknownClasses.add(className);
      return sample.placed(Placement.JVM);
    }
    List<Frame> answers = files.stream().map(file -> atEntry(frame, file)).distinct().toList();
    if (answers.size() > 1) {
      return sample.placed(Placement.JVM); // Versions of the class disagree.
    }
    int stack = moved.push(stacks.caller(at), moved.frameId(answers.get(0)));
    for (int frameId : beyond) {
      stack = moved.push(stack, frameId);
    }
    return sample.at(stack);
  }

  /** The frame at the {@code monitorenter} just before its instruction, if there is one. */
  private Frame atEntry(Frame frame, ClassBytes file) {
    Integer line =
        entries
            .computeIfAbsent(file, it -> ClassFile.eachMethod(it, MonitorLines::entriesOf))
            .getOrDefault(frame.method(), Map.of())
            .get(frame.bci() - 1);
    return line == null ? frame : new Frame(frame.method(), frame.bci() - 1, line, frame.kind());
  }

  /** The line of each {@code monitorenter}, by its bytecode index. */
  private static Map<Integer, Integer> entriesOf(MethodCode code) {
    Map<Integer, Integer> lines = new HashMap<>();
    for (int position = 0; position < code.size(); position++) {
      if (code.insn(position).getOpcode() == Opcodes.MONITORENTER) {
        lines.put(code.bci(position), code.line(position));
      }
    }
    return lines;
  }

  private List<Diagnostic> diagnostics() {
    return unknownClasses.isEmpty()
        ? List.of()
        : List.of(Diagnostic.of(DiagnosticKind.MONITOR_LINES).with("classes", unknownClasses));
  }
}
