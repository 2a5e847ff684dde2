package dev.hotline.annotator.diff.match;

import dev.hotline.annotator.locate.Site;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Takes the methods and lines of one version of a program to those of the next. */
public final class Edits {
  private final Program before;
  private final Program after;
  private final Map<String, Optional<Edit>> edits = new HashMap<>();
  private final SortedSet<String> guessed = new TreeSet<>();

  /** What became of a file that changed. The lines are by the later method. */
  private record Edit(
      Set<String> unchangedClasses, Map<Method, Method> methods, Map<Method, LinePairs> lines) {}

  public Edits(Program before, Program after) {
    this.before = before;
    this.after = after;
  }

  /** What an earlier method is called now, unless it is gone. */
  public Optional<Method> methodOf(String path, Method earlier) {
    Optional<Edit> edit = editOf(path, earlier);
    return edit.isEmpty() ? Optional.of(earlier) : edit.map(it -> it.methods().get(earlier));
  }

  /** Where an earlier line is now, unless it is gone. */
  public Optional<Integer> lineOf(Site earlier) {
    Optional<Edit> edit = editOf(earlier.file().path(), earlier.method());
    if (edit.isEmpty() || earlier.line() == Frame.NO_LINE) {
      return Optional.of(earlier.line());
    }
    return methodOf(earlier.file().path(), earlier.method())
        .map(edit.get().lines()::get)
        .map(lines -> lines.moved().get(earlier.line()));
  }

  /** The same with its method. */
  public Optional<Site> siteOf(Site earlier) {
    Method method = methodOf(earlier.file().path(), earlier.method()).orElse(earlier.method());
    return lineOf(earlier).map(line -> new Site(earlier.file(), line, method));
  }

  /** The line that stands for a later one, which is another where a statement was wrapped anew. */
  public int startOf(Site later) {
    return pairsOf(later).map(lines -> lines.joined().get(later.line())).orElse(later.line());
  }

  /** Whether a later line is known to have new code. */
  public boolean rewrote(Site later) {
    return pairsOf(later).filter(lines -> lines.edited().contains(later.line())).isPresent();
  }

  /** Whether the method of a later line may have new code. */
  public boolean touched(Site later) {
    return editOf(later.file().path(), later.method()).isPresent()
        && pairsOf(later).filter(LinePairs::same).isEmpty();
  }

  /** The lines of each loop that a later line is in, outermost first. */
  public List<Set<Integer>> loopsAround(Site later) {
    return after.loopsOf(later.method()).stream().filter(it -> it.contains(later.line())).toList();
  }

  private Optional<LinePairs> pairsOf(Site later) {
    return editOf(later.file().path(), later.method())
        .map(edit -> edit.lines().get(later.method()));
  }

  /** Of the files that were asked about, those that changed and lack the bytecode of some self. */
  public SortedSet<String> guessed() {
    return guessed;
  }

  /** The edit of a file, if it has touched the class of a method. */
  private Optional<Edit> editOf(String path, Method method) {
    return edits
        .computeIfAbsent(
            path,
            it ->
                before.has(path) && after.has(path) && before.differs(path, after)
                    ? Optional.of(match(path))
                    : Optional.empty())
        .filter(edit -> !edit.unchangedClasses().contains(method.className()));
  }

  private Edit match(String path) {
    Map<Method, Body> earlier = before.methodsIn(path, after);
    Map<Method, Body> later = after.methodsIn(path, before);
    Set<String> unchanged = before.unchangedIn(path, after);
    earlier.keySet().removeIf(method -> unchanged.contains(method.className()));
    later.keySet().removeIf(method -> unchanged.contains(method.className()));
    Edit edit = new Edit(unchanged, MethodPairs.of(earlier, later), new HashMap<>());
    boolean laterHasCode = later.values().stream().anyMatch(Body::hasCode);
    for (Body one : earlier.values()) {
      Body other = later.get(edit.methods().get(one.method()));
      if (other == null) {
        // Only its class file shows that a method is gone, and has not just lost its samples.
        if (!later.containsKey(one.method())
            && after.classFile(one.method().className()).isEmpty()) {
          edit.methods().put(one.method(), one.method());
        }
        if (!laterHasCode && one.hasSelf()) {
          guessed.add(path);
        }
      } else if (one.hasCode() && other.hasCode()) {
        edit.lines().put(other.method(), ByCode.match(one, other));
      } else if (!one.sampled().isEmpty() && !other.sampled().isEmpty()) {
        edit.lines().put(other.method(), BySamples.match(one, other));
        // The agent stores no class that only calls others, and its lines have no cost to misplace.
        if (one.hasSelf()) {
          guessed.add(path);
        }
      }
    }
    return edit;
  }
}
