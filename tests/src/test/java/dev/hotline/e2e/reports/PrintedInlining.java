package dev.hotline.e2e.reports;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The output of {@code PrintInlining}, with the id that {@code PrintCompilation} put before it. */
final class PrintedInlining {
  private static final Pattern COMPILATION =
      Pattern.compile(" *\\d+ +(\\d+) [%sbn! ]+\\d +Inlined.*\\)");

  // The other compiler's thread may print one of these in the middle of a line.
  private static final Pattern OTHER_COMPILATION =
      Pattern.compile("[ \\d]{6}\\d [ \\d]{3}\\d [% ][s ][! ][b ][n ] (?!\\d +Inlined).*\n");
  private static final Pattern CALL = Pattern.compile("([!sm ]*)@ (\\d+) +(.*)");

  private final Map<Call, List<String>> lines = new HashMap<>();

  private record Call(int compilation, List<Integer> path) {}

  PrintedInlining(String output) {
    int compilation = 0;
    TreeMap<Integer, Integer> bciByIndent = new TreeMap<>();
    for (String line : OTHER_COMPILATION.matcher(output).replaceAll("").lines().toList()) {
      Matcher header = COMPILATION.matcher(line);
      Matcher call = CALL.matcher(line);
      if (header.matches()) {
        compilation = Integer.parseInt(header.group(1));
        bciByIndent.clear();
      } else if (call.matches()) {
        bciByIndent.tailMap(call.group(1).length()).clear();
        bciByIndent.put(call.group(1).length(), Integer.valueOf(call.group(2)));
        lines
            .computeIfAbsent(
                new Call(compilation, List.copyOf(bciByIndent.values())), key -> new ArrayList<>())
            .add(call.group(3));
      }
    }
  }

  /** What it says at a call, which is given by the bytecode indexes of its inline path. */
  List<String> at(int compilation, List<Integer> path) {
    return lines.getOrDefault(new Call(compilation, path), List.of());
  }
}
