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
  private final @Nullable BytecodeSite caller;
  private final Method method;
  private final int depth;
  private final boolean guessed;
  private final boolean plumbing;
  private final @Nullable MethodFacts facts;
  private final @Nullable BytecodeSite[] sites;
  private final BytecodeSite entry;
  private final List<BytecodeSite> recorded = new ArrayList<>();
  private @Nullable Liveness liveness;
  private @Nullable List<BytecodeSite> row;
  private @Nullable List<BytecodeSite> exits;
  private @Nullable Boolean generated;

  Scope(InlineTree tree, @Nullable BytecodeSite caller, Method method, boolean hasRecord) {
    this.tree = tree;
    this.caller = caller;
    this.method = method;
    this.depth = caller == null ? 0 : caller.scope().depth + 1;
    this.guessed = !hasRecord;
    this.plumbing = method.className().startsWith("java.lang.invoke.");
    this.facts = tree.factsOf(method).orElse(null);
    this.sites = new BytecodeSite[facts == null ? 0 : facts.code().size()];
    int line = facts == null ? Frame.NO_LINE : facts.code().line(0);
    this.entry = new BytecodeSite(this, BytecodeSite.NO_POSITION, Frame.NO_BCI, line);
  }

  InlineTree tree() {
    return tree;
  }

  /** The call that was inlined, or null for the compiled method. */
  @Nullable BytecodeSite caller() {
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
  @Nullable MethodFacts facts() {
    return facts;
  }

  /** Whether the JVM made this for itself, as it does a lambda's class. It then has no lines. */
  boolean isGenerated() {
    if (generated == null) {
      generated = facts == null && tree.isGenerated(method);
    }
    return generated;
  }

  /** Whether this is the JDK's code for a method handle, nearly all of which the JIT folds away. */
  boolean isPlumbing() {
    return plumbing;
  }

  BytecodeSite entry() {
    return entry;
  }

  /** The site of a record, or of a call that leads to one. */
  BytecodeSite record(int bci, int line) {
    BytecodeSite site =
        bci < 0 ? entry : facts != null ? at(facts.code().positionAt(bci)) : loose(bci, line);
    if (site.markRecorded()) {
      recorded.add(site);
    }
    return site;
  }

  private BytecodeSite loose(int bci, int line) {
    for (BytecodeSite known : recorded) {
      if (known.bci() == bci) {
        return known;
      }
    }
    return new BytecodeSite(this, BytecodeSite.NO_POSITION, bci, line);
  }

  List<BytecodeSite> recorded() {
    return recorded;
  }

  BytecodeSite at(int position) {
    BytecodeSite site = sites[position];
    if (site == null && facts != null) {
      site =
          new BytecodeSite(this, position, facts.code().bci(position), facts.code().line(position));
      sites[position] = site;
    }
    return site == null ? entry : site;
  }

  /** Whether a bytecode cannot be in the code with no record: a call that is never inlined. */
  boolean needsRecord(int position) {
    return facts != null
        && facts.plainAction(position) == Action.CALL
        && Callees.isNeverInlined(facts, position, tree.methodIndex());
  }

  Liveness liveness(MethodFacts code) {
    if (liveness == null) {
      liveness = recorded.isEmpty() ? code.unrecorded(this) : new Liveness(code, this);
    }
    return liveness;
  }

  /** For a scope with no bytecode: its entry, and its known sites in order. */
  List<BytecodeSite> row() {
    if (row == null) {
      List<BytecodeSite> known = new ArrayList<>(recorded);
      if (isGenerated()) {
        addCalls(known);
      }
      known.remove(entry);
      known.add(entry);
      known.sort(comparingInt(BytecodeSite::bci));
      row = known;
    }
    return row;
  }

  /** Where it was seen to call. A lambda's class that was not seen to do so calls at its end. */
  private void addCalls(List<BytecodeSite> known) {
    for (ObservedCalls.Call call : tree.methodIndex().observed().from(method)) {
      if (call.bci() >= 0 && known.stream().noneMatch(site -> site.bci() == call.bci())) {
        known.add(new BytecodeSite(this, BytecodeSite.NO_POSITION, call.bci(), Frame.NO_LINE));
      }
    }
    if (known.stream().noneMatch(BytecodeSite::hasKnownCallee) && known.size() == recorded.size()) {
      int last = known.stream().mapToInt(BytecodeSite::bci).max().orElse(0);
      known.add(new BytecodeSite(this, BytecodeSite.NO_POSITION, last + 1, Frame.NO_LINE));
    }
  }

  /** The sites at which it may have ended. */
  List<BytecodeSite> exits() {
    if (exits == null) {
      exits = new ArrayList<>(1);
      if (facts == null) {
        exits.add(row().get(row().size() - 1));
      }
      for (int position = 0; facts != null && position < sites.length; position++) {
        if (facts.plainAction(position) == Action.RETURN
            && liveness(facts).certaintyOf(position) != Certainty.DEAD) {
          exits.add(at(position));
        }
      }
    }
    return exits;
  }
}
