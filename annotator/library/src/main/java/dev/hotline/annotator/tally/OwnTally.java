package dev.hotline.annotator.tally;

import static java.util.Comparator.comparingLong;

import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.own.Libraries;
import dev.hotline.annotator.own.OwnCode;
import dev.hotline.annotator.own.OwnFrames;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A profile summed by the lines of the user's own code, each with the library time that it asked
 * for.
 *
 * @param charged the own files alone, with such selves
 * @param lines those of that tally that are on a stack, in its order
 * @param libraries the time of Java code that no own line asked for, largest first
 * @param isOneList whether own code is itself the hot code, so that a second list would say little
 */
public record OwnTally(
    OwnCode code,
    Tally charged,
    List<OwnLine> lines,
    List<OtherCost> libraries,
    boolean isOneList) {
  private static final double OWN_SHARE_FOR_ONE_LIST = 0.8;

  /**
   * One own line.
   *
   * @param callee the one that took most of its library time, if it has any
   */
  public record OwnLine(LineCost cost, Causes why, Optional<Callee> callee) {}

  /** What a line called outside the user's code, and how much of its self is there. */
  public record Callee(Method method, long weight) {}

  private record Line(SourceFile file, int number) {}

  private record Sums(Causes why, Map<Method, Long> callees) {
    Sums() {
      this(new Causes(), new HashMap<>());
    }

    Optional<Callee> heaviest() {
      return callees.entrySet().stream()
          .map(it -> new Callee(it.getKey(), it.getValue()))
          .max(comparingLong(Callee::weight).thenComparing(it -> it.method().toString()));
    }
  }

  /** The charges of these tallies: as {@code plain}, but with own lines blamed and alone listed. */
  public static Charges chargesOf(Charges plain, OwnFrames own) {
    View view = plain.view();
    return plain.blaming(own, view.withMethods(view.methods().and(own.code()::has)));
  }

  /** Takes the charges of the plain tally, and those that {@link #chargesOf} makes of them. */
  public static OwnTally of(Charges plain, Charges charges, OwnFrames own) {
    StackTree stacks = charges.stacks();
    Charges listed = plain.listing(plain.view().withoutThreshold());
    Map<Line, Sums> lines = new HashMap<>();
    Map<SourceFile, Long> unasked = new HashMap<>();
    long asked = 0;
    long inOwnCode = 0;
    for (Sample sample : charges.profile().samples()) {
      int charged = charges.chargedStack(sample);
      if (charged == StackTree.EMPTY) {
        continue;
      }
      int stack = charges.stackOf(sample);
      Site site = charges.listedSite(stacks.frameId(charged));
      if (site != null) {
        Sums sums = lines.computeIfAbsent(new Line(site.file(), site.line()), line -> new Sums());
        sums.why().add(sample);
        asked += sample.weight();
        if (hasJavaBeneath(charged, stack, charges)) {
          Method callee = stacks.frame(own.callee(stack)).method();
          sums.callees()
              .merge(new Method(callee.className(), callee.name(), ""), sample.weight(), Long::sum);
        } else {
          inOwnCode += sample.weight();
        }
      } else if (own.blamed(stack) == StackTree.EMPTY && listed.otherRow(sample) == null) {
        libraryOf(stack, charges, own.code())
            .ifPresent(file -> unasked.merge(file, sample.weight(), Long::sum));
      }
    }
    Tally charged = Tally.of(charges);
    List<OwnLine> rows = new ArrayList<>();
    for (LineCost line : charged.lines()) {
      Sums sums = lines.getOrDefault(new Line(line.file(), line.line()), new Sums());
      if (line.cost().total() > 0) {
        rows.add(new OwnLine(line, sums.why(), sums.heaviest()));
      }
    }
    List<OtherCost> libraries = byLibrary(unasked);
    boolean leads = libraries.isEmpty() || inOwnCode >= libraries.get(0).self();
    return new OwnTally(
        own.code(),
        charged,
        rows,
        libraries,
        leads && (double) inOwnCode >= OWN_SHARE_FOR_ONE_LIST * (double) asked);
  }

  /** A stub or a native method is part of the line that calls it. */
  private static boolean hasJavaBeneath(int charged, int stack, Charges charges) {
    int at = stack;
    while (at != charged && charges.sites().of(charges.stacks().frameId(at)) == null) {
      at = charges.stacks().caller(at);
    }
    return at != charged;
  }

  /** The innermost library on a stack. The JDK's work counts for the library that asked for it. */
  private static Optional<SourceFile> libraryOf(int stack, Charges charges, OwnCode code) {
    SourceFile innermost = null;
    for (int at = stack; at != StackTree.EMPTY; at = charges.stacks().caller(at)) {
      Site site = charges.sites().of(charges.stacks().frameId(at));
      if (site != null && !code.has(site.method())) {
        // A generated class has no lines, and belongs to the framework that called it.
        if (!site.file().isFromJdk() && site.line() != Frame.NO_LINE) {
          return Optional.of(site.file());
        }
        innermost = innermost == null ? site.file() : innermost;
      }
    }
    return Optional.ofNullable(innermost);
  }

  private static List<OtherCost> byLibrary(Map<SourceFile, Long> files) {
    Map<String, Long> rows = new TreeMap<>();
    files.forEach((file, weight) -> rows.merge(Libraries.nameOf(file), weight, Long::sum));
    return rows.entrySet().stream()
        .map(row -> new OtherCost(row.getKey(), row.getValue()))
        .sorted(comparingLong(OtherCost::self).reversed())
        .toList();
  }

  /** The first lines that have anything of what they are sorted by. */
  public List<OwnLine> hottestLines(int most) {
    return lines.stream()
        .takeWhile(line -> charged.order().of(line.cost().cost()) > 0)
        .limit(most)
        .toList();
  }
}
