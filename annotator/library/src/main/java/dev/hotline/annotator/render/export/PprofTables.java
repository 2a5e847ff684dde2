package dev.hotline.annotator.render.export;

import com.google.protobuf.CodedOutputStream;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.profile.PprofNotes;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.tally.ChargedStacks;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import dev.hotline.util.Printable;
import java.io.IOException;
import java.util.LinkedHashMap;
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
  private final Map<Location, Integer> locations = new LinkedHashMap<>();
  private final Map<Integer, Line> lineOfFrame = new LinkedHashMap<>();

  private record Symbol(int name, int systemName, int file) {}

  private record Line(int function, int number) {}

  /** One that has an address has its id as that. */
  private record Location(Line line, boolean addressed) {}

  PprofTables(ChargedStacks tally, Function<SourceFile, String> paths) {
    this.tally = tally;
    this.paths = paths;
  }

  int string(String text) {
    return strings.computeIfAbsent(Printable.of(text), t -> strings.size());
  }

  /**
   * Innermost first. An inlined frame has a location of its own, though the format lets it share
   * its caller's, because speedscope shows only one line of a location.
   */
  long[] locationsOf(int stack) {
    return locationsOf(stack, StackTree.EMPTY, false);
  }

  /** The same for the frames of a stack below one of its callers, which labels refer to. */
  long[] addressesOf(int stack, int caller) {
    return locationsOf(stack, caller, true);
  }

  private long[] locationsOf(int stack, int caller, boolean addressed) {
    StackTree stacks = tally.stacks();
    LongStream.Builder ids = LongStream.builder();
    for (int at = stack; at != caller; at = stacks.caller(at)) {
      Line line = lineOfFrame.computeIfAbsent(stacks.frameId(at), this::lineOf);
      ids.add(locationOf(new Location(line, addressed)));
    }
    return ids.build().toArray();
  }

  private Line lineOf(int frameId) {
    Method method = tally.methodOf(frameId);
    Optional<Site> site = tally.siteOf(frameId);
    String path = site.map(Site::file).map(paths).orElse("");
    String more = method.descriptor() + site.map(it -> noteOf(it.file(), method, path)).orElse("");
    // pprof takes a function whose two names are equal for C++, and strips its brackets.
    String systemName = more.isEmpty() ? "" : method.qualifiedName() + more;
    int function = functionOf(method.qualifiedName(), systemName, path);
    return new Line(function, site.map(Site::line).orElse(Frame.NO_LINE));
  }

  /** Whether a file is the JDK's decides which line has a wait. A jar's path stays private. */
  private static String noteOf(SourceFile file, Method method, String path) {
    SourceFile guess = PprofNotes.fileOf(method.className(), path);
    if (guess.path().equals(file.path()) && guess.isFromJdk() == file.isFromJdk()) {
      return "";
    }
    String origin = file.isFromJdk() || file.origin().isEmpty() ? file.origin() : "library";
    return String.join(PprofNotes.SEPARATOR, "", file.path(), origin);
  }

  /** A location with no source, for samples that are on no line. */
  int locationNamed(String name) {
    return locationOf(new Location(new Line(functionOf(name, "", ""), Frame.NO_LINE), false));
  }

  private int functionOf(String name, String systemName, String file) {
    Symbol symbol = new Symbol(string(name), string(systemName), string(file));
    return functions.computeIfAbsent(symbol, s -> functions.size() + 1);
  }

  private int locationOf(Location location) {
    return locations.computeIfAbsent(location, l -> locations.size() + 1);
  }

  /** Has to come after the last use of any other method. */
  void write(CodedOutputStream out) throws IOException {
    // Its last four fields say that it has its symbols, so that pprof looks for no binary.
    Message.of(THE_MAPPING, 0, 0, 0, string("java"), 0, 1, 1, 1, 1).writeAs(MAPPING, out);
    for (Map.Entry<Location, Integer> location : locations.entrySet()) {
      int id = location.getValue();
      Line line = location.getKey().line();
      Message message =
          fields -> {
            Message.of(id, THE_MAPPING, location.getKey().addressed() ? id : 0).writeTo(fields);
            Message.of(line.function(), line.number()).writeAs(LINE_OF_LOCATION, fields);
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
