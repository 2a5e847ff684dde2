package dev.hotline.annotator.render.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.annotator.profile.Unit;
import dev.hotline.annotator.render.Header;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.annotator.tally.StackTally;
import dev.hotline.stack.Frame;
import dev.hotline.stack.StackTree;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import one.convert.Arguments;
import one.convert.CallStack;
import one.convert.FlameGraph;

/** jfr-converter's flame graph: one HTML page that needs nothing else. */
public final class FlameGraphExport {
  private static final String NAMES_BEGIN = "\nconst cpool = [\n";
  private static final String NAMES_END = "\n];\n";

  // The library writes its tree by recursion.
  private static final int MAX_DEPTH = 3000;

  private FlameGraphExport() {}

  public static void write(StackTally tally, Appendable out) throws IOException {
    Arguments arguments = new Arguments();
    arguments.title = titleOf(tally.overview());
    // With the root at the bottom, a page with one deep stack opens on empty space.
    arguments.inverted = true;
    FlameGraph graph = new FlameGraph(arguments);
    StackTree stacks = tally.stacks();
    List<String> names = stacks.frames().stream().map(CollapsedExport::nameOf).toList();
    for (int stack = 1; stack < stacks.size(); stack++) {
      if (tally.weight(stack) > 0) {
        CallStack frames = new CallStack();
        for (int id :
            CollapsedExport.framesFromRoot(stacks, stack).stream().limit(MAX_DEPTH).toList()) {
          frames.push(names.get(id), typeOf(stacks.frames().get(id)));
        }
        graph.addSample(frames, tally.weight(stack));
      }
    }
    ByteArrayOutputStream page = new ByteArrayOutputStream();
    graph.dump(page);
    writeMended(page.toString(UTF_8), tally.overview().unit(), out);
  }

  /** The library puts the title in the page as it is. */
  private static String titleOf(Overview overview) {
    return (Header.lines(overview).get(0) + ": " + overview.event().measure())
        .codePoints()
        .mapToObj(c -> c == '<' || c == '&' || c == '\'' ? "&#" + c + ";" : Character.toString(c))
        .collect(Collectors.joining());
  }

  /**
   * The library calls every weight samples, and escapes names for JavaScript but not for the script
   * element around it. Cleaning the names first would not do: it writes the length of a prefix that
   * two names share as one character, which may itself be the bracket of a tag.
   */
  private static void writeMended(String page, Unit unit, Appendable out) throws IOException {
    int begin = page.indexOf(NAMES_BEGIN);
    int end = page.indexOf(NAMES_END, begin);
    String head = page.substring(0, begin);
    out.append(
        unit == Unit.SAMPLES
            ? head
            : head.replace("' samples'", "' " + unit + "'")
                .replace("'1 sample'", "'1 " + unit + "'"));
    out.append(page.substring(begin, end).replace("<", "\\x3c"));
    out.append(page, end, page.length());
  }

  private static byte typeOf(Frame frame) {
    return switch (frame.kind()) {
      case INTERPRETED -> one.convert.Frame.TYPE_INTERPRETED;
      case C1 -> one.convert.Frame.TYPE_C1_COMPILED;
      case C2, JAVA -> one.convert.Frame.TYPE_JIT_COMPILED;
      case INLINED -> one.convert.Frame.TYPE_INLINED;
      case KERNEL -> one.convert.Frame.TYPE_KERNEL;
      case NATIVE ->
          frame.method().name().contains("::")
              ? one.convert.Frame.TYPE_CPP
              : one.convert.Frame.TYPE_NATIVE;
    };
  }
}
