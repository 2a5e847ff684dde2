package dev.hotline.annotator.read;

import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.read.PprofFile.Function;
import dev.hotline.format.BlockSink;
import dev.hotline.format.ClassInfo;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Marks;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The functions of another profiler's pprof. jfrconv and Pyroscope write {@code a/B.f} and no file,
 * Google writes {@code a.B.f(int)}, and the eBPF profilers write {@code void a.B.f(int)}.
 */
final class ForeignNames implements PprofNames {
  // jfrconv keeps 16 bits of a line, so this is its -1.
  private static final int NO_LINE_FROM = 0xFFFF;
  private static final Set<String> JVM_SOURCES =
      Set.of("java", "kt", "kts", "scala", "groovy", "gvy", "gradle", "clj", "cljc");
  private static final Pattern JDK_CLASS = Pattern.compile("(?:java|jdk|sun)\\.");
  private static final Pattern CLASS = Pattern.compile("[\\p{javaJavaIdentifierPart}.+-]++");
  private static final Pattern CAPITALIZED = Pattern.compile("(?:^|\\.)\\p{Lu}|\\$");
  // Pyroscope puts a native function's library, or nothing, and a dot before its name.
  private static final Pattern LIBRARY =
      Pattern.compile("^(?:\\S*?\\.so(?:\\.\\d++){0,3}(?: \\(deleted\\))?)?\\.");
  // What a C compiler adds to the copies that it makes of a function.
  private static final Pattern CLONE = Pattern.compile("\\.(?:cold|\\d++)$");

  private final Map<String, Name> names = new HashMap<>();
  private final Map<String, Source> sources = new HashMap<>();
  private final Map<String, String> files = new HashMap<>();
  private final Set<String> classNames = new HashSet<>();
  private boolean ofJvm;

  /**
   * Both readings of a name.
   *
   * @param likelyJava whether it is to be taken for Java's with no line or file to say so
   */
  private record Name(Optional<Method> java, boolean likelyJava, Frame otherwise) {}

  /** The file is of a JVM language, or of another, or there is none. */
  private record Source(String name, boolean jvm, boolean other) {}

  @Override
  public Frame frameOf(Function function, long number) {
    Name name =
        names.computeIfAbsent(
            function.name().isEmpty() ? function.systemName() : function.name(), this::parse);
    Source source = sources.computeIfAbsent(function.file(), ForeignNames::sourceOf);
    int line = number < 0 || number >= NO_LINE_FROM ? Frame.NO_LINE : (int) number;
    boolean evident = source.jvm() || (line != Frame.NO_LINE && function.file().isEmpty());
    if (name.java().isEmpty() || source.other() || !(evident || name.likelyJava())) {
      return name.otherwise();
    }
    Method method = name.java().get();
    ofJvm = ofJvm || evident || JDK_CLASS.matcher(method.className()).lookingAt();
    classNames.add(method.className());
    if (source.jvm()) {
      files.putIfAbsent(method.className(), source.name());
    }
    return new Frame(method, Frame.NO_BCI, line, FrameKind.JAVA);
  }

  private static Source sourceOf(String path) {
    String name = new SourceFile(path, "").name();
    int dot = name.lastIndexOf('.');
    boolean jvm = dot >= 0 && JVM_SOURCES.contains(name.substring(dot + 1));
    return new Source(name, jvm, dot >= 0 && !jvm);
  }

  private Name parse(String text) {
    ofJvm |= text.startsWith("libjvm.so");
    String plain = LIBRARY.matcher(text).replaceFirst("");
    Optional<Method> java = methodOf(text);
    return new Name(
        java,
        java.isPresent()
            && plain.equals(text)
            && !CLONE.matcher(text).find()
            && CAPITALIZED.matcher(java.get().className()).find(),
        text.equals("[truncated]")
            ? Marks.CUT
            : PprofNames.nativeFrame(new Method("", plain.isEmpty() ? "unknown" : plain, "")));
  }

  private static Optional<Method> methodOf(String text) {
    String name = text;
    int parameters = text.indexOf('(');
    if (parameters >= 0) {
      name = text.substring(0, parameters);
      // Kotlin's methods may have spaces in their names, but no class has.
      name = name.substring(name.lastIndexOf(' ', name.lastIndexOf('.')) + 1);
    }
    int dot = name.lastIndexOf('.');
    String className = name.substring(0, Math.max(0, dot)).replace('/', '.');
    String method = name.substring(dot + 1);
    return CLASS.matcher(className).matches()
            && !className.startsWith(".")
            && !method.isEmpty()
            && !method.contains("::")
            && !method.contains("/")
        ? Optional.of(new Method(className, method, ""))
        : Optional.empty();
  }

  @Override
  public boolean areOfJvm() {
    return ofJvm;
  }

  /** A class file that is found says more than the file's name, and takes its place. */
  @Override
  public void describe(ClassPath classPath, BlockSink out) throws IOException {
    for (Map.Entry<String, String> file : files.entrySet()) {
      out.write(new ClassInfo(file.getKey(), file.getValue(), "", "", 0, Set.of()));
    }
    classPath.describe(classNames, out);
  }
}
