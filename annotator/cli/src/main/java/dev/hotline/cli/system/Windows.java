package dev.hotline.cli.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * Windows, as far as a JVM can know it without native code.
 *
 * @param properties this JVM's, like {@code variables}
 */
record Windows(Properties properties, Map<String, String> variables) implements OperatingSystem {
  /** Windows ignores the case of a name, and writes {@code Path}. Java's map of them does not. */
  static Optional<String> variable(Map<String, String> environment, String name) {
    return environment.entrySet().stream()
        .filter(entry -> entry.getKey().equalsIgnoreCase(name) && !entry.getValue().isEmpty())
        .map(Map.Entry::getValue)
        .findFirst();
  }

  @Override
  public Shell shell() {
    return new CmdShell(
        variable(variables, "ComSpec").orElse("cmd.exe"), TypedWord.allOf(variables));
  }

  @Override
  public List<String> arguments(List<String> given) {
    List<String> typed = TypedWord.allOf(variables).stream().map(TypedWord::text).toList();
    return typed.isEmpty() ? given : typed;
  }

  @Override
  public Path cache(Map<String, String> environment) {
    return variable(environment, "LOCALAPPDATA")
        .map(Path::of)
        .orElseGet(() -> Path.of(properties.getProperty("user.home"), "AppData", "Local"));
  }

  @Override
  public Terminal terminal(int descriptor, Map<String, String> environment) {
    if (codePageOf(descriptor).isEmpty() && !isUnicodeConsole(descriptor)) {
      return Terminal.NONE;
    }
    // The classic console prints escape sequences, unless native code has switched them on.
    boolean escapes =
        Stream.of("WT_SESSION", "TERM_PROGRAM", "TERMINAL_EMULATOR", "ANSICON")
                .anyMatch(name -> variable(environment, name).isPresent())
            || variable(environment, "ConEmuANSI").equals(Optional.of("ON"));
    return escapes ? Terminal.ANSI : Terminal.PLAIN;
  }

  /**
   * The JDK names a stream's encoding after the console's code page if the stream is a console.
   * Otherwise JDK 17 and 18 name none, and later ones the system's, which they spell with capitals.
   */
  private Optional<String> codePageOf(int descriptor) {
    String key = keyOf(descriptor);
    return Optional.ofNullable(properties.getProperty("sun." + key))
        .or(
            () ->
                Optional.ofNullable(properties.getProperty(key))
                    .filter(name -> name.matches("(cp|ms)\\d+")));
  }

  private static String keyOf(int descriptor) {
    return descriptor == 1 ? "stdout.encoding" : "stderr.encoding";
  }

  /** Where the whole system is in UTF-8, a file's encoding is the same, and stderr is unknown. */
  private boolean isUnicodeConsole(int descriptor) {
    return "UTF-8".equals(properties.getProperty(keyOf(descriptor)))
        && (descriptor == 1 || !"UTF-8".equals(properties.getProperty("native.encoding")))
        && isInteractive();
  }

  /** Whether stdin and stdout both are consoles. JDK 22 to 24 have a Console even if not. */
  @SuppressWarnings("SystemConsoleNull")
  private static boolean isInteractive() {
    Console console = System.console();
    try {
      return console != null && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
    } catch (ReflectiveOperationException e) {
      return true;
    }
  }

  @Override
  public OutputStream forText(int descriptor, OutputStream stream) {
    Charset charset =
        codePageOf(descriptor).filter(Charset::isSupported).map(Charset::forName).orElse(UTF_8);
    return charset.equals(UTF_8) ? stream : new Recoder(stream, charset);
  }

  /** Java has nothing but the message, so in some languages a closed pipe is a failure. */
  @Override
  public boolean isOfPipe(IOException failure) {
    return String.valueOf(failure.getMessage()).toLowerCase(Locale.ROOT).contains("pipe");
  }

  @Override
  public void passOn(String signal, ProcessHandle child) {
    // The console has told all its processes, and Java could only kill the child outright.
  }

  @Override
  public TargetJvm look(long pid) {
    // HotSpot does not heed java.io.tmpdir.
    String temporary =
        Stream.of("TMP", "TEMP", "USERPROFILE")
            .flatMap(name -> variable(variables, name).stream())
            .findFirst()
            .orElseGet(() -> properties.getProperty("java.io.tmpdir"));
    return CountedJvm.listening(pid, Path.of(temporary));
  }
}
