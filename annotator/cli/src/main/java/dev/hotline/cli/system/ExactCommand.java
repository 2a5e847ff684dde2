package dev.hotline.cli.system;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hotline.util.ExplainedException;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The user's command as the shell gave it to this process: with the very bytes of its words and its
 * variables, and with every descriptor that is open for it. Java's own way to start a process keeps
 * none of these. The strings here hold a byte in each character.
 */
public final class ExactCommand {
  private static final Path SELF = Path.of("/proc/self");
  private static final Charset LOCALE = Charset.forName(System.getProperty("sun.jnu.encoding"));

  private final List<String> words;
  private final Set<Integer> inherited;

  private ExactCommand(List<String> words, Set<Integer> inherited) {
    this.words = words;
    this.inherited = inherited;
  }

  /**
   * Nothing, unless this is Linux and these words end our own command line. Call it before this
   * process opens a file that stays open.
   */
  public static Optional<ExactCommand> of(List<String> command) {
    // First, since the JDK's first channel leaves a socket open.
    List<Integer> open = descriptors().toList();
    List<String> all = entriesOf("cmdline");
    List<String> words = all.subList(Math.max(0, all.size() - command.size()), all.size());
    if (!words.stream()
        .map(word -> new String(word.getBytes(ISO_8859_1), LOCALE))
        .toList()
        .equals(command)) {
      return Optional.empty();
    }
    List<Path> ofThisJvm =
        List.of(
            Path.of(System.getProperty("java.home"), "lib", "modules"),
            Path.of(System.getProperty("java.class.path")));
    return Optional.of(
        new ExactCommand(
            words,
            open.stream()
                .filter(it -> ofThisJvm.stream().noneMatch(file -> leadsTo(it, file)))
                .collect(Collectors.toSet())));
  }

  private static List<String> entriesOf(String file) {
    try {
      List<String> entries =
          List.of(Files.readString(SELF.resolve(file), ISO_8859_1).split("\0", -1));
      return entries.subList(0, entries.size() - 1);
    } catch (IOException e) {
      return List.of(); // This is not Linux.
    }
  }

  /** Without the one that listed them. */
  private static Stream<Integer> descriptors() {
    String[] names = SELF.resolve("fd").toFile().list();
    return Stream.of(names == null ? new String[0] : names)
        .filter(name -> Files.isSymbolicLink(SELF.resolve("fd/" + name)))
        .map(Integer::valueOf);
  }

  private static boolean leadsTo(int descriptor, Path file) {
    try {
      return Files.isSameFile(SELF.resolve("fd/" + descriptor), file);
    } catch (IOException e) {
      return false;
    }
  }

  /** A path that any locale can spell, to a file that this process has open, or else its own. */
  public static Path inAscii(Path file) {
    if (file.toAbsolutePath().toString().chars().allMatch(letter -> letter < 0x80)) {
      return file;
    }
    return descriptors()
        .filter(open -> leadsTo(open, file))
        .map(open -> Path.of("/proc", ProcessHandle.current().pid() + "", "fd", open + ""))
        .findFirst()
        .orElse(file);
  }

  public static String bytesOf(String text) {
    return new String(text.getBytes(LOCALE), ISO_8859_1);
  }

  public List<String> words() {
    return new ArrayList<>(words);
  }

  /** Each as NAME=VALUE. */
  public List<String> variables() {
    return entriesOf("environ");
  }

  /** Returns the process id. The native library has to be loaded. */
  public int start(File program, List<String> arguments, List<String> variables)
      throws IOException {
    List<String> command = new ArrayList<>(arguments);
    command.add(0, bytesOf(program.getPath()));
    int[] closed =
        descriptors().filter(open -> !inherited.contains(open)).mapToInt(open -> open).toArray();
    try {
      return spawn(joined(command), joined(variables), closed);
    } catch (IOException e) {
      throw new ExplainedException(
          "cannot run " + program + ": " + e.getMessage() + "; check that file", e);
    }
  }

  private static byte[] joined(List<String> entries) {
    return entries.stream()
        .map(entry -> entry + "\0")
        .collect(Collectors.joining())
        .getBytes(ISO_8859_1);
  }

  private static native int spawn(byte[] command, byte[] variables, int[] closed)
      throws IOException;

  /** Returns the exit code, which is 128 and the signal's number if one ended the process. */
  public static native int await(int pid);
}
