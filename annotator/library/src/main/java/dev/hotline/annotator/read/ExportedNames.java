package dev.hotline.annotator.read;

import dev.hotline.annotator.profile.PprofNotes;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.read.PprofFile.Function;
import dev.hotline.format.BlockSink;
import dev.hotline.format.ClassInfo;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * The functions of our own export. Its lines are those of the sources already, and a frame has a
 * file just if it has a site. A class's own source map would map them a second time, so each class
 * is described anew in a way that leads to the same sites.
 */
final class ExportedNames implements PprofNames {
  // Past the lines that a class file can have.
  private static final int FIRST_FOREIGN_LINE = 1 << 16;

  private final Map<Function, Symbol> symbols = new HashMap<>();
  private final Map<String, Described> classes = new HashMap<>();

  private record Symbol(Method method, SourceFile file) {}

  private record Position(SourceFile file, int line) {}

  private static final class Described {
    private final Map<Position, Integer> elsewhere = new LinkedHashMap<>();
    private String fileName = "";
    private String origin = "";
    private boolean hasSiteWithoutLine;
  }

  @Override
  public Frame frameOf(Function function, long number) {
    Symbol symbol = symbols.computeIfAbsent(function, ExportedNames::parse);
    Method method = symbol.method();
    if (function.file().isEmpty()) {
      return PprofNames.nativeFrame(method);
    }
    Described type = classes.computeIfAbsent(method.className(), name -> new Described());
    SourceFile file = symbol.file();
    boolean inPackage =
        PprofNotes.fileOf(method.className(), file.path()).path().equals(file.path());
    if (inPackage && type.fileName.isEmpty()) {
      type.fileName = file.name();
      type.origin = file.origin();
    }
    int line = number < 0 || number >= FIRST_FOREIGN_LINE ? Frame.NO_LINE : (int) number;
    if (line == Frame.NO_LINE) {
      type.hasSiteWithoutLine = true;
    } else if (!inPackage || !type.fileName.equals(file.name())) {
      line =
          type.elsewhere.computeIfAbsent(
              new Position(file, line), at -> FIRST_FOREIGN_LINE + type.elsewhere.size());
    }
    return new Frame(method, Frame.NO_BCI, line, FrameKind.JAVA);
  }

  private static Symbol parse(Function function) {
    String name = function.name();
    String[] notes =
        (function.systemName().startsWith(name)
                ? function.systemName().substring(name.length())
                : "")
            .split(PprofNotes.SEPARATOR, -1);
    // The label of a version follows a method's name, and may have dots.
    int label = name.indexOf(" [");
    int dot =
        function.file().isEmpty() && notes[0].isEmpty()
            ? -1
            : name.lastIndexOf('.', label < 0 ? name.length() : label);
    String className = name.substring(0, Math.max(0, dot));
    return new Symbol(
        new Method(className, name.substring(dot + 1), notes[0]),
        notes.length == 3
            ? new SourceFile(notes[1], notes[2])
            : PprofNotes.fileOf(className, function.file()));
  }

  @Override
  public boolean areOfJvm() {
    return true;
  }

  @Override
  public void describe(ClassPath classPath, BlockSink out) throws IOException {
    Map<String, String> origins = new HashMap<>();
    classPath.describe(
        classes.keySet(),
        block -> {
          if (block instanceof ClassInfo found) {
            origins.put(found.name(), found.origin());
          }
        });
    for (Map.Entry<String, Described> entry : classes.entrySet()) {
      String name = entry.getKey();
      Described type = entry.getValue();
      String origin = type.origin.isEmpty() ? origins.getOrDefault(name, "") : type.origin;
      // A frame with no line is taken for a native method's unless its class has a hash.
      long hash = type.hasSiteWithoutLine ? 1 : 0;
      out.write(new ClassInfo(name, type.fileName, mapOf(name, type), origin, hash, Set.of()));
    }
  }

  /** A source map for the lines that a class has from other files, as Kotlin's classes do. */
  private static String mapOf(String className, Described type) {
    if (type.elsewhere.isEmpty()) {
      return "";
    }
    StringBuilder files = new StringBuilder();
    StringBuilder lines = new StringBuilder();
    files.append("+ 1 " + type.fileName + "\n" + className.replace('.', '/') + "\n");
    lines.append("1#1," + (FIRST_FOREIGN_LINE - 1) + ":1\n");
    Map<SourceFile, Integer> ids = new HashMap<>();
    type.elsewhere.forEach(
        (at, number) -> {
          if (ids.putIfAbsent(at.file(), ids.size() + 2) == null) {
            String name = at.file().name();
            String path = at.file().path();
            files.append("+ " + (ids.size() + 1) + " " + name + "\n");
            files.append(path, 0, path.length() - name.length()).append("Kt\n");
          }
          lines.append(at.line() + "#" + ids.get(at.file()) + ":" + number + "\n");
        });
    return "SMAP\n" + type.fileName + "\nKotlin\n*S Kotlin\n*F\n" + files + "*L\n" + lines + "*E\n";
  }
}
