package dev.hotline.annotator.render.html;

import dev.hotline.annotator.locate.Routine;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.render.CauseWords;
import dev.hotline.annotator.tally.TimedStacks;
import dev.hotline.annotator.tally.TimedStacks.Cell;
import dev.hotline.annotator.tally.TimedStacks.Charge;
import dev.hotline.annotator.tally.TimedStacks.Place;
import dev.hotline.stack.Method;
import dev.hotline.util.Printable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * {@link TimedStacks}, with a column for each property, which packs far smaller than rows. What is
 * absent is -1.
 *
 * @param words what the charges' rows, kinds, callees, libraries and classes index into
 */
@SuppressWarnings("ArrayRecordComponent") // They are only written out.
record StacksPart(
    List<Name> routines,
    Places places,
    Nodes nodes,
    Charges charges,
    List<String> words,
    Cells cells,
    int grain,
    long cutoff) {

  /** Its {@code method} is a row of the index. */
  record Name(String name, String kind, String fileName, int file, int method) {}

  record Places(long[] routine, long[] line, long[] listed) {}

  /** A node's {@code rise} is how many frames of the node before are not its callers. */
  record Nodes(int[] rise, int[] place) {}

  record Charges(
      long[] self,
      long[] row,
      long[] cut,
      long[] own,
      long[] kind,
      long[] callee,
      long[] library,
      long[] allocated) {}

  /** A cell's {@code gap} is how many nodes its own is after that of the cell before. */
  record Cells(int[] gap, long[] charge, long[] step, long[] weight) {}

  static StacksPart of(TimedStacks stacks, Listed listed, MethodNames names) {
    Map<Routine, Integer> routineIds = new LinkedHashMap<>();
    Map<Routine, Name> routines = new LinkedHashMap<>();
    for (Place place : stacks.places()) {
      routineIds.putIfAbsent(place.routine(), routineIds.size());
      routines.computeIfAbsent(place.routine(), routine -> nameOf(place, listed, names));
    }
    Map<String, Integer> words = new LinkedHashMap<>();
    Map<Method, String> callees = new LinkedHashMap<>();
    List<Charge> charges = stacks.charges();
    List<Cell> cells = stacks.cells();
    int[] depths = stacks.depths();
    Charges columns =
        new Charges(
            column(charges, Charge::self),
            column(charges, it -> idOf(it.row(), words)),
            column(charges, it -> it.cut() ? 1 : 0),
            column(charges, Charge::own),
            column(charges, it -> idOf(CauseWords.of(it.kind()), words)),
            column(
                charges,
                it ->
                    it.callee() == null
                        ? TimedStacks.NONE
                        : idOf(callees.computeIfAbsent(it.callee(), CauseWords::nameOf), words)),
            column(charges, it -> idOf(it.library(), words)),
            column(charges, it -> idOf(it.allocated(), words)));
    return new StacksPart(
        List.copyOf(routines.values()),
        new Places(
            column(stacks.places(), it -> routineIds.getOrDefault(it.routine(), 0)),
            column(stacks.places(), Place::line),
            column(stacks.places(), it -> it.listed() ? 1 : 0)),
        new Nodes(
            IntStream.range(0, depths.length)
                .map(node -> node == 0 ? 0 : depths[node - 1] + 1 - depths[node])
                .toArray(),
            stacks.nodePlaces()),
        columns,
        words.keySet().stream().map(Printable::of).toList(),
        new Cells(
            IntStream.range(0, cells.size())
                .map(i -> cells.get(i).node() - (i == 0 ? 0 : cells.get(i - 1).node()))
                .toArray(),
            column(cells, Cell::charge),
            column(cells, Cell::step),
            column(cells, Cell::weight)),
        stacks.grain(),
        stacks.cutoff());
  }

  private static <T> long[] column(List<T> rows, ToLongFunction<T> property) {
    return rows.stream().mapToLong(property).toArray();
  }

  private static int idOf(@Nullable String word, Map<String, Integer> words) {
    return word == null ? TimedStacks.NONE : words.computeIfAbsent(word, added -> words.size());
  }

  private static Name nameOf(Place place, Listed listed, MethodNames names) {
    SourceFile file = place.routine().file();
    String name = names.of(place.routine().method());
    return file == null
        ? new Name(name, "native", "", Listed.NONE, Listed.NONE)
        : new Name(
            Printable.of(file.versioned(name)),
            place.own() ? "own" : file.isFromJdk() ? "jdk" : "library",
            Printable.of(file.versioned(file.name())),
            listed.idOf(file),
            listed.idOf(place.routine()));
  }
}
