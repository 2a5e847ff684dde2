package dev.hotline.annotator.render.export;

import com.google.protobuf.CodedOutputStream;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.tally.ChargedStacks;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import dev.hotline.util.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.LongStream;

/** The strings, functions and locations that a pprof profile's samples refer to by number. */
final class PprofTables {
  private static final int MAPPING = 3;
  private static final int LOCATION = 4;
  private static final int FUNCTION = 5;
  private static final int STRING = 6;
  private static final int LINE_OF_LOCATION = 4;
  private static final int THE_MAPPING = 1;

  private final ChargedStacks tally;
  private final Function<SourceFile, String> paths;
  private final Map<String, Integer> strings = new LinkedHashMap<>(Map.of("", 0));
  private final Map<Symbol, Integer> functions = new LinkedHashMap<>();
  private final Map<List<Line>, Integer> locations = new LinkedHashMap<>();
  private final Map<Integer, Line> lineOfFrame = new LinkedHashMap<>();
  private final int[] locationOfStack;

  private record Symbol(int name, int systemName, int file) {}

  private record Line(int function, int number) {}

  PprofTables(ChargedStacks tally, Function<SourceFile, String> paths) {
    this.tally = tally;
    this.paths = paths;
    this.locationOfStack = new int[tally.stacks().size()];
  }

  int string(String text) {
    return strings.computeIfAbsent(Printable.of(text), t -> strings.size());
  }

  /** Innermost first. A location is a physical frame, with the frames that are inlined into it. */
  long[] locationsOf(int stack) {
    StackTree stacks = tally.stacks();
    LongStream.Builder ids = LongStream.builder();
    boolean begins = true;
    for (int at = stack; at != StackTree.EMPTY; at = stacks.caller(at)) {
      if (begins) {
        ids.add(locationAt(at));
      }
      begins = stacks.frame(at).kind() != FrameKind.INLINED;
    }
    return ids.build().toArray();
  }

  private int locationAt(int stack) {
    if (locationOfStack[stack] == 0) {
      StackTree stacks = tally.stacks();
      List<Line> lines = new ArrayList<>();
      boolean inlined = true;
      for (int at = stack; inlined && at != StackTree.EMPTY; at = stacks.caller(at)) {
        lines.add(lineOfFrame.computeIfAbsent(stacks.frameId(at), this::lineOf));
        inlined = stacks.frame(at).kind() == FrameKind.INLINED;
      }
      locationOfStack[stack] = locationOf(lines);
    }
    return locationOfStack[stack];
  }

  private Line lineOf(int frameId) {
    Method method = tally.methodOf(frameId);
    Optional<Site> site = tally.siteOf(frameId);
    // pprof takes a function whose two names are equal for C++, and strips its brackets.
    String systemName =
        method.descriptor().isEmpty() ? "" : method.qualifiedName() + method.descriptor();
    int function =
        functionOf(method.qualifiedName(), systemName, site.map(Site::file).map(paths).orElse(""));
    return new Line(function, site.map(Site::line).orElse(Frame.NO_LINE));
  }

  /** A location with no source, for samples that are on no line. */
  int locationNamed(String name) {
    return locationOf(List.of(new Line(functionOf(name, "", ""), Frame.NO_LINE)));
  }

  private int functionOf(String name, String systemName, String file) {
    Symbol symbol = new Symbol(string(name), string(systemName), string(file));
    return functions.computeIfAbsent(symbol, s -> functions.size() + 1);
  }

  private int locationOf(List<Line> lines) {
    return locations.computeIfAbsent(lines, l -> locations.size() + 1);
  }

  /** Has to come after the last use of any other method. */
  void write(CodedOutputStream out) throws IOException {
    // Its last four fields say that it has its symbols, so that pprof looks for no binary.
    Message.of(THE_MAPPING, 0, 0, 0, string("java"), 0, 1, 1, 1, 1).writeAs(MAPPING, out);
    for (Map.Entry<List<Line>, Integer> location : locations.entrySet()) {
      Message message =
          fields -> {
            Message.of(location.getValue(), THE_MAPPING).writeTo(fields);
            for (Line line : location.getKey()) {
              Message.of(line.function(), line.number()).writeAs(LINE_OF_LOCATION, fields);
            }
          };
      message.writeAs(LOCATION, out);
    }
    for (Map.Entry<Symbol, Integer> function : functions.entrySet()) {
      Symbol symbol = function.getKey();
      Message.of(function.getValue(), symbol.name(), symbol.systemName(), symbol.file())
          .writeAs(FUNCTION, out);
    }
    for (String text : strings.keySet()) {
      out.writeString(STRING, text);
    }
  }
}
