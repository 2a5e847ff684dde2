package dev.hotline.annotator.tally;

import static java.util.Comparator.comparingLong;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.SourceLine;
import dev.hotline.annotator.own.OwnCode;
import dev.hotline.annotator.own.OwnFrames;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.stack.Method;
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
 * @param anywhere for an event in bytes, the causes of each line of the plain tally
 */
public record OwnTally(
    OwnCode code,
    Tally charged,
    List<OwnLine> lines,
    List<OtherCost> libraries,
    boolean isOneList,
    Map<SourceLine, Causes> anywhere) {
  private static final double OWN_SHARE_FOR_ONE_LIST = 0.8;

  /**
   * One own line.
   *
   * @param callee the one that took most of its library time, if it has any
   */
  public record OwnLine(LineCost cost, Causes why, Optional<Callee> callee) {}

  /** What a line called outside the user's code, and how much of its self is there. */
  public record Callee(Method method, long weight) {}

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
    Blames blames = new Blames(plain, charges, own);
    Map<SourceLine, Sums> lines = new HashMap<>();
    Map<String, Long> unasked = new TreeMap<>();
    long asked = 0;
    long inOwnCode = 0;
    for (Sample sample : charges.profile().samples()) {
      Site site = blames.lineOf(sample);
      if (site != null) {
        Sums sums = lines.computeIfAbsent(site.sourceLine(), line -> new Sums());
        sums.why().add(sample, charges.profile());
        asked += sample.weight();
        Method callee = blames.calleeOf(sample);
        if (callee != null) {
          sums.callees().merge(callee, sample.weight(), Long::sum);
        } else {
          inOwnCode += sample.weight();
        }
      } else {
        Optional.ofNullable(blames.libraryOf(sample))
            .ifPresent(name -> unasked.merge(name, sample.weight(), Long::sum));
      }
    }
    Tally charged = Tally.of(charges);
    List<OwnLine> rows = new ArrayList<>();
    for (LineCost line : charged.lines()) {
      Sums sums = lines.getOrDefault(line.sourceLine(), new Sums());
      if (line.cost().total() > 0) {
        rows.add(new OwnLine(line, sums.why(), sums.heaviest()));
      }
    }
    List<OtherCost> libraries = OtherCost.largestFirst(unasked);
    boolean leads = libraries.isEmpty() || inOwnCode >= libraries.get(0).self();
    return new OwnTally(
        own.code(),
        charged,
        rows,
        libraries,
        leads && (double) inOwnCode >= OWN_SHARE_FOR_ONE_LIST * (double) asked,
        plain.profile().event().isInBytes() ? Causes.byLine(plain) : Map.of());
  }

  /** The objects of a line of the plain tally, which may be anybody's. */
  public Allocations objectsOf(LineCost line) {
    return anywhere.getOrDefault(line.sourceLine(), new Causes()).objects();
  }

  /** The first lines that have anything of what they are sorted by. */
  public List<OwnLine> hottestLines(int most) {
    return lines.stream()
        .takeWhile(line -> charged.order().of(line.cost().cost()) > 0)
        .limit(most)
        .toList();
  }

  /** Whether a warning's files include one of the user's own. */
  public boolean hasFileIn(Diagnostic warning) {
    return warning.figures().get("files") instanceof List<?> paths
        && charged.files().stream().anyMatch(it -> paths.contains(it.file().path()));
  }

  /** For a view in which the user has chosen whom to charge, so that no other list may lead. */
  public OwnTally withoutLines() {
    return new OwnTally(code, charged, List.of(), List.of(), false, anywhere);
  }
}
