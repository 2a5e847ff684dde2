package dev.hotline.annotator.attribution.align;

import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Op.Role;
import dev.hotline.annotator.attribution.tree.Action;
import dev.hotline.annotator.attribution.tree.Certainty;
import java.util.ArrayList;
import java.util.List;

/** A term of the cost function. Each cell of its table is a feature, and has a number. */
final class FeatureTable {
  private static final int STEP_ROLES = 4;

  /** What a bytecode becomes. It never becomes what has no cost here. */
  static final FeatureTable MAKES =
      new FeatureTable("MAKES", 0, names(Action.values()), names(Op.values()));

  static final FeatureTable DETAIL =
      MAKES.then("DETAIL", names(Costs.Detail.values()), names(StepMatch.Match.values()));

  /** Two steps are in one loop, and their sites are not. */
  static final FeatureTable LOOP =
      DETAIL.then("LOOP", names(Link.Loop.values()), List.of("NESTED", "APART"));

  static final FeatureTable CONSTANT =
      LOOP.then("CONSTANT", names(Role.values()), names(StepMatch.Constant.values()));

  /** How sure it is that the site is in the code, where a record names its scope. */
  static final FeatureTable RECORDED = CONSTANT.thenByDensity("RECORDED", Certainty.values());

  /** The same, where none does. */
  static final FeatureTable GUESSED = RECORDED.thenByDensity("GUESSED", Certainty.values());

  /** The same, for a step inside an expression, which leaves no record and is no news by itself. */
  static final FeatureTable INNER = GUESSED.thenByDensity("INNER", Certainty.values());

  /** The site has an anchor in the step's role already. */
  static final FeatureTable TAKEN = INNER.thenByDensity("TAKEN", Role.values());

  /** The step stems from none of the sites that were thought of. */
  static final FeatureTable LOST = TAKEN.thenByDensity("LOST", Role.values());

  /** How the site stands to that of the step's own record, or of the next one. */
  static final FeatureTable RECORD =
      LOST.then("RECORD", names(Costs.Witness.values()), names(Costs.Named.values()));

  /**
   * For each {@link Link.Order}, how far the second step's site lies ahead of the first's, or
   * behind it. They may have the SAME site, or have it AGAIN for an operation of which it makes
   * one.
   */
  static final FeatureTable ORDER = RECORD.then("ORDER", pairs(words("> : .. & ~ ~~")), gaps());

  /**
   * For each {@link Link.Value}, how the maker's site stands to the user's: a TWIN of an operand,
   * or a source at some depth, which may be MERGED with others.
   */
  static final FeatureTable VALUE =
      ORDER.then(
          "VALUE",
          pairs(words("! > * @ (")),
          words("LOST NONE SAME AGAIN TWIN 1 2 3 4 MERGED_1 MERGED_2 MERGED_3 MERGED_4"));

  static final List<FeatureTable> ALL =
      List.of(
          MAKES, DETAIL, LOOP, CONSTANT, RECORDED, GUESSED, INNER, TAKEN, LOST, RECORD, ORDER,
          VALUE);
  static final int FEATURES = VALUE.end();

  final String name;
  final List<String> rows;
  final List<String> columns;
  private final int first;
  private final int width;

  private FeatureTable(String name, int first, List<String> rows, List<String> columns) {
    this.name = name;
    this.first = first;
    this.rows = rows;
    this.columns = columns;
    this.width = columns.size();
  }

  private FeatureTable then(String next, List<String> itsRows, List<String> itsColumns) {
    return new FeatureTable(next, end(), itsRows, itsColumns);
  }

  private FeatureTable thenByDensity(String next, Enum<?>[] itsColumns) {
    return then(next, names(RecordDensity.values()), names(itsColumns));
  }

  /** The feature after its last. */
  int end() {
    return at(rows.size(), 0);
  }

  int at(int row, int column) {
    return first + row * width + column;
  }

  int at(Enum<?> row, Enum<?> column) {
    return at(row.ordinal(), column.ordinal());
  }

  /** The row for a kind of link between steps of two roles. */
  static int pairRow(Enum<?> kind, Role from, Role to) {
    return (kind.ordinal() * STEP_ROLES + from.ordinal()) * STEP_ROLES + to.ordinal();
  }

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }

  private static List<String> names(Enum<?>[] constants) {
    List<String> names = new ArrayList<>();
    for (Enum<?> constant : constants) {
      names.add(constant.name());
    }
    return names;
  }

  private static List<String> pairs(List<String> kinds) {
    List<String> roles = names(Role.values());
    List<String> rows = new ArrayList<>();
    for (String kind : kinds) {
      for (int pair = 0; pair < STEP_ROLES * STEP_ROLES; pair++) {
        rows.add(roles.get(pair / STEP_ROLES) + kind + roles.get(pair % STEP_ROLES));
      }
    }
    return rows;
  }

  /** Each is named for the least distance that it holds. */
  private static List<String> gaps() {
    List<String> gaps = new ArrayList<>(words("LOST FAR SAME AGAIN"));
    for (String sign : words("+ -")) {
      for (int least : Gaps.LEAST) {
        gaps.add(sign + least);
      }
    }
    return gaps;
  }
}
