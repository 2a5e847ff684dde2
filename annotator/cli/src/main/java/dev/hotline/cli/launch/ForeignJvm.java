package dev.hotline.cli.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A JVM for another processor or C library than this one's. It would end at once if it were given a
 * library that it cannot load, while the Java agent finds the right one or does without.
 */
final class ForeignJvm {
  // The name of the loader follows the first headers.
  private static final int HEAD_BYTES = 4096;
  private static final String ELF = "\177ELF";
  private static final int WORD_SIZE_AT = 4;
  private static final int PROCESSOR_AT = 18;

  private ForeignJvm() {}

  /**
   * Whether a command, or the script that it runs, names one or an emulator, or would find one
   * where scripts and build tools look.
   */
  static boolean mayBeStartedBy(
      File program, List<String> command, Path directory, Map<String, String> environment) {
    String head = headOf(program);
    List<String> words =
        Stream.concat(command.stream(), head.startsWith("#!") ? head.lines() : Stream.of())
            .flatMap(word -> Stream.concat(Stream.of(word), Stream.of(word.split("[\\s='\"]"))))
            .distinct()
            .toList();
    if (words.stream().anyMatch(word -> word.startsWith("qemu-", word.lastIndexOf('/') + 1))) {
      return true;
    } else if (head.startsWith(ELF) && program.getName().equals("java")) {
      return isLauncherOfOne(program);
    }
    Stream<String> named =
        words.stream().map(word -> word.endsWith("/java") ? word : word + "/bin/java");
    Stream<String> onPath =
        Stream.of(environment.getOrDefault("PATH", "").split(File.pathSeparator))
            .map(entry -> entry + "/java")
            .filter(java -> new File(java).isFile())
            .limit(1);
    Stream<String> home = Stream.of(environment.getOrDefault("JAVA_HOME", "") + "/bin/java");
    return Stream.of(named, onPath, home)
        .flatMap(names -> names)
        .map(name -> name.startsWith("/") ? new File(name) : new File(directory.toFile(), name))
        .anyMatch(ForeignJvm::isLauncherOfOne);
  }

  private static boolean isLauncherOfOne(File java) {
    Optional<Kind> its = kindOf(java);
    return its.isPresent()
        && !its.equals(kindOf(new File(System.getProperty("java.home"), "bin/java")));
  }

  private record Kind(char wordSize, String processor, boolean musl) {}

  /** Nothing for a script, and on macOS, where one library suits every JVM. */
  private static Optional<Kind> kindOf(File program) {
    String head = headOf(program);
    return head.startsWith(ELF) && head.length() > PROCESSOR_AT + 2
        ? Optional.of(
            new Kind(
                head.charAt(WORD_SIZE_AT),
                head.substring(PROCESSOR_AT, PROCESSOR_AT + 2),
                head.contains("/ld-musl-")))
        : Optional.empty();
  }

  private static String headOf(File program) {
    if (!program.isFile()) {
      return "";
    }
    try (InputStream in = new FileInputStream(program)) {
      return new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }
}
