package dev.hotline.cli.system;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The command line of a {@code java} process, less the program's own arguments.
 *
 * @param main the main class, jar, module or source file
 */
record JavaCommandLine(List<String> flags, String main) {
  private static final Pattern TAKES_VALUE =
      Pattern.compile(
          "-cp|-classpath|-p|--(class-path|module-path|upgrade-module-path|add-modules|add-opens"
              + "|add-exports|add-reads|patch-module|limit-modules|enable-native-access|source)");

  static JavaCommandLine parse(List<String> words) {
    if (words.isEmpty()) {
      return new JavaCommandLine(List.of(), "");
    } else if (!words.get(0).matches("(.*/)?java")) {
      return new JavaCommandLine(List.of(), words.get(0)); // A launcher of the program's own.
    }
    List<String> flags = new ArrayList<>();
    for (int i = 1; i < words.size(); i++) {
      String word = words.get(i);
      if (word.startsWith("--module=")) {
        return new JavaCommandLine(flags, word.substring(word.indexOf('=') + 1));
      } else if (!word.startsWith("-") && !word.startsWith("@")) {
        return new JavaCommandLine(flags, word);
      }
      flags.add(word);
      i += TAKES_VALUE.matcher(word).matches() ? 1 : 0;
    }
    return new JavaCommandLine(flags, "");
  }
}
