package dev.hotline.annotator.read;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.Origin;
import dev.hotline.format.Block;
import dev.hotline.format.BlockSink;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import dev.hotline.stack.StackTree;
import dev.hotline.util.BuildTool;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the JVMs of build tools out of one reading of a file. Only at its end is it known whether
 * the program ran in one of them, and the file then has to be read again.
 */
final class BuildToolFilter {
  // Less is an annotation processor or a plugin of the user's, and no run of the program.
  private static final double LEAST_PROGRAM_SHARE = 0.1;

  private final LongPredicate admitted;
  private final Map<Long, Jvm> jvms = new LinkedHashMap<>();

  /** Takes the ids of the recordings to let in, whatever they are of. */
  BuildToolFilter(LongPredicate admitted) {
    this.admitted = admitted;
  }

  /** Takes where a recording's blocks go, which it asks for only if it lets them in. */
  BlockSink before(long recording, Supplier<BlockSink> next) {
    return jvms.computeIfAbsent(recording, id -> new Jvm(id, next));
  }

  boolean sawNothing() {
    return jvms.isEmpty();
  }

  /** The recordings that it left out, and that ran the program or are all that ran. */
  Set<Long> wanted() {
    List<Jvm> programs =
        jvms.values().stream().filter(it -> it.tool == null && it.hasMain).toList();
    long shown = programs.stream().mapToLong(it -> it.samples).sum();
    return jvms.values().stream()
        .filter(it -> it.tool != null)
        .filter(
            it ->
                programs.isEmpty()
                    || it.programSamples
                        > LEAST_PROGRAM_SHARE * (double) Math.min(it.samples, shown))
        .map(it -> it.id)
        .collect(Collectors.toSet());
  }

  Optional<Diagnostic> leftOut() {
    List<String> tools =
        jvms.values().stream()
            .filter(it -> it.tool != null)
            .map(it -> "" + it.tool)
            .distinct()
            .toList();
    long samples =
        jvms.values().stream().filter(it -> it.tool != null).mapToLong(it -> it.samples).sum();
    return samples == 0
        ? Optional.empty()
        : Optional.of(
            Diagnostic.of(DiagnosticKind.BUILD_TOOLS)
                .with("tools", tools)
                .with("samples", samples));
  }

  private final class Jvm implements BlockSink {
    private final long id;
    private final Supplier<BlockSink> open;
    private final Set<String> builtClasses = new HashSet<>();
    private @Nullable BlockSink next;
    private @Nullable BuildTool tool;
    private boolean hasMain;
    private long samples;
    private long programSamples;

    Jvm(long id, Supplier<BlockSink> open) {
      this.id = id;
      this.open = open;
    }

    @Override
    public void write(Block block) throws IOException {
      if (next == null && tool == null) {
        String main = block instanceof Run facts ? facts.text(Fact.MAIN_CLASS) : "";
        hasMain = !main.isEmpty();
        tool = admitted.test(id) ? null : BuildTool.startedAt(main).orElse(null);
        next = tool == null ? open.get() : null;
      }
      if (block instanceof Window window) {
        samples += window.samples();
      }
      if (next != null) {
        next.write(block);
      } else if (block instanceof ClassInfo info && isBuilt(Origin.of(info.origin()))) {
        builtClasses.add(info.name());
      } else if (block instanceof Window window && !builtClasses.isEmpty()) {
        countProgram(window);
      }
    }

    private void countProgram(Window window) {
      StackTree stacks = window.stacks();
      boolean[] inProgram = new boolean[stacks.size()];
      for (int stack = 1; stack < inProgram.length; stack++) {
        inProgram[stack] =
            inProgram[stacks.caller(stack)]
                || builtClasses.contains(stacks.frame(stack).method().className());
      }
      for (Sum sum : window.sums()) {
        programSamples += inProgram[sum.stack()] ? sum.count() : 0;
      }
    }
  }

  private static boolean isBuilt(Origin origin) {
    return origin.isUnpacked() || origin.isBuiltJar();
  }
}
