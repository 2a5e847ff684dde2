package dev.hotline.annotator.attribution.tree;

import static java.util.Comparator.comparingInt;

import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A method at one place in a compilation: the compiled method itself, or one inlined call. Where
 * its bytecode is not at hand, it is only the sites that are known, one after the other.
 */
final class Scope {
  private final InlineTree tree;
  private final @Nullable Site caller;
  private final Method method;
  private final int depth;
  private final boolean guessed;
  private final boolean plumbing;
  private final @Nullable Outline outline;
  private final @Nullable Site[] sites;
  private final Site entry;
  private final List<Site> recorded = new ArrayList<>();
  private @Nullable Liveness liveness;
  private @Nullable List<Site> row;
  private @Nullable List<Site> exits;
  private @Nullable Boolean generated;

  Scope(InlineTree tree, @Nullable Site caller, Method method, boolean hasRecord) {
    this.tree = tree;
    this.caller = caller;
    this.method = method;
    this.depth = caller == null ? 0 : caller.scope().depth + 1;
    this.guessed = !hasRecord;
    this.plumbing = method.className().startsWith("java.lang.invoke.");
    this.outline = tree.outlineOf(method).orElse(null);
    this.sites = new Site[outline == null ? 0 : outline.code().size()];
    int line = outline == null ? Frame.NO_LINE : outline.code().line(0);
    this.entry = new Site(this, Site.NO_POSITION, Frame.NO_BCI, line);
  }

  InlineTree tree() {
    return tree;
  }

  /** The call that was inlined, or null for the compiled method. */
  @Nullable Site caller() {
    return caller;
  }

  Method method() {
    return method;
  }

  int depth() {
    return depth;
  }

  /** Whether no record names this scope. */
  boolean isGuessed() {
    return guessed;
  }

  /** The bytecode, if it is at hand and is what the JVM ran. */
  @Nullable Outline outline() {
    return outline;
  }

  /** Whether the JVM made this for itself, as it does a lambda's class. It then has no lines. */
  boolean isGenerated() {
    if (generated == null) {
      generated = outline == null && tree.isGenerated(method);
    }
    return generated;
  }

  /** Whether this is the JDK's code for a method handle, nearly all of which the JIT folds away. */
  boolean isPlumbing() {
    return plumbing;
  }

  Site entry() {
    return entry;
  }

  /** The site of a record, or of a call that leads to one. */
  Site record(int bci, int line) {
    Site site =
        bci < 0 ? entry : outline != null ? at(outline.code().positionAt(bci)) : loose(bci, line);
    if (site.markRecorded()) {
      recorded.add(site);
    }
    return site;
  }

  private Site loose(int bci, int line) {
    for (Site known : recorded) {
      if (known.bci() == bci) {
        return known;
      }
    }
    return new Site(this, Site.NO_POSITION, bci, line);
  }

  List<Site> recorded() {
    return recorded;
  }

  Site at(int position) {
    Site site = sites[position];
    if (site == null && outline != null) {
      site = new Site(this, position, outline.code().bci(position), outline.code().line(position));
      sites[position] = site;
    }
    return site == null ? entry : site;
  }

  /** Whether a bytecode cannot be in the code with no record: a call that is never inlined. */
  boolean needsRecord(int position) {
    return outline != null
        && outline.plainAction(position) == Action.CALL
        && Callees.isNeverInlined(outline, position, tree.outlines());
  }

  Liveness liveness(Outline code) {
    if (liveness == null) {
      liveness = recorded.isEmpty() ? code.unrecorded(this) : new Liveness(code, this);
    }
    return liveness;
  }

  /** For a scope with no bytecode: its entry, and its known sites in order. */
  List<Site> row() {
    if (row == null) {
      List<Site> known = new ArrayList<>(recorded);
      if (isGenerated()) {
        addCalls(known);
      }
      known.remove(entry);
      known.add(entry);
      known.sort(comparingInt(Site::bci));
      row = known;
    }
    return row;
  }

  /** Where it was seen to call. A lambda's class that was not seen to do so calls at its end. */
  private void addCalls(List<Site> known) {
    for (ObservedCalls.Call call : tree.outlines().observed().from(method)) {
      if (call.bci() >= 0 && known.stream().noneMatch(site -> site.bci() == call.bci())) {
        known.add(new Site(this, Site.NO_POSITION, call.bci(), Frame.NO_LINE));
      }
    }
    if (known.stream().noneMatch(Site::hasKnownCallee) && known.size() == recorded.size()) {
      int last = known.stream().mapToInt(Site::bci).max().orElse(0);
      known.add(new Site(this, Site.NO_POSITION, last + 1, Frame.NO_LINE));
    }
  }

  /** The sites at which it may have ended. */
  List<Site> exits() {
    if (exits == null) {
      exits = new ArrayList<>(1);
      if (outline == null) {
        exits.add(row().get(row().size() - 1));
      }
      for (int position = 0; outline != null && position < sites.length; position++) {
        if (outline.plainAction(position) == Action.RETURN
            && liveness(outline).gradeOf(position) != Grade.DEAD) {
          exits.add(at(position));
        }
      }
    }
    return exits;
  }
}
