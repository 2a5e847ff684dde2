package dev.hotline.annotator.render.html;

import dev.hotline.annotator.locate.Routine;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.tally.FlameTally;
import dev.hotline.annotator.tally.FlameTally.Box;
import dev.hotline.util.Printable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The flame graph, with a column for each property of its boxes, which packs far smaller than rows.
 *
 * @param routine indexes into {@code routines}
 */
record FlamePart(
    List<Name> routines,
    List<Integer> depth,
    List<Integer> routine,
    List<Long> weight,
    List<Integer> line,
    long cutoff) {

  record Name(String name, String kind, int file) {}

  static FlamePart of(FlameTally flame, FileIds ids) {
    List<Box> boxes = flame.boxes();
    Map<Routine, Integer> numbers = new LinkedHashMap<>();
    boxes.forEach(box -> numbers.putIfAbsent(box.routine(), numbers.size()));
    return new FlamePart(
        numbers.keySet().stream().map(routine -> nameOf(routine, ids)).toList(),
        boxes.stream().map(Box::depth).toList(),
        boxes.stream().map(box -> numbers.getOrDefault(box.routine(), 0)).toList(),
        boxes.stream().map(Box::weight).toList(),
        boxes.stream().map(Box::line).toList(),
        flame.cutoff());
  }

  private static Name nameOf(Routine routine, FileIds ids) {
    SourceFile file = routine.file();
    String name = routine.method().qualifiedName();
    return file == null
        ? new Name(Printable.of(name), "native", FileIds.NONE)
        : new Name(
            Printable.of(file.versioned(name)), file.isFromJdk() ? "jdk" : "program", ids.of(file));
  }
}
