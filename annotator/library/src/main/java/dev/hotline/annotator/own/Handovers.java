package dev.hotline.annotator.own;

import dev.hotline.annotator.locate.Routine;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells a line that only hands control on, as a filter does, from one that asks a library for work.
 * What runs beneath the first is not its doing.
 */
final class Handovers {
  // A chain's next link, whatever surrounds the call.
  private static final Pattern CHAIN =
      Pattern.compile("doFilter|proceed|invokeSuper|fire(?:Channel|UserEvent)\\w+");
  // These names are common, so they need a sign that the line stands between a framework's parts.
  private static final Pattern PASSES_ON =
      Pattern.compile(
          "(?:invoke|handle|intercept|dispatch|forward|serv(?:e|ice)|filter|next|apply|process|evaluate|execute|call|run|startCall|on(?:Message|HalfClose)|invokeSuspend)(?:Request|Internal|Chain)?");
  private static final Pattern INTERCEPTS = Pattern.compile("(?:intercept|filter|around)\\w*");
  private static final Pattern LAUNCHES =
      Pattern.compile(
          "(?:main|run|runApplication|runBlocking|start|launch|boot|bootstrap|serve)(?:\\$default)?");
  // A lambda that implements one of these has another name, but the same parameters.
  private static final Pattern OF_A_PROXY =
      Pattern.compile("\\(.*Ljava/lang/reflect/Method;\\[Ljava/lang/Object;.*");
  private static final Set<String> RUNS_A_TASK = Set.of("run", "call");
  private static final Set<String> LOADING = Set.of("<clinit>", "loadClass");
  // How far above a link the chain that called it may be.
  private static final int NEAR = 3;

  private final Sites sites;
  private final StackTree stacks;
  private final BitSet ownFrames;
  private final Set<Edge> reentered = new HashSet<>();
  private final BitSet handingFrames = new BitSet();
  private final Map<Edge, Rule> rules = new HashMap<>();

  /** An own frame, and what it called. */
  private record Edge(int from, Method to) {}

  private enum Rule {
    ALWAYS,
    NEVER,
    FROM_MAIN,
    IN_A_CHAIN,
    IN_AN_OVERRIDE
  }

  Handovers(Sites sites, BitSet ownFrames) {
    this.sites = sites;
    this.stacks = sites.stacks();
    this.ownFrames = ownFrames;
  }

  /** Notes that a call from own code has led back into own code. */
  void noteReentry(int own, int callee, int reached) {
    // A lambda or an inner class that it passes is part of the work that it asks for.
    if (!Objects.equals(fileOf(own), fileOf(reached))) {
      reentered.add(new Edge(stacks.frameId(own), stacks.frame(callee).method()));
    }
  }

  private @Nullable SourceFile fileOf(int stack) {
    Site site = sites.of(stacks.frameId(stack));
    return site == null ? null : site.file();
  }

  /** Notes a call from own code, once every re-entry is noted. */
  void noteCall(int own, int callee) {
    if (passesOn(own, callee)) {
      handingFrames.set(stacks.frameId(own));
    }
  }

  /** Ask once every call is noted. Loading the framework is part of handing over. */
  boolean handsOver(int own, int callee) {
    return handingFrames.get(stacks.frameId(own))
        && (LOADING.contains(stacks.frame(callee).method().name()) || passesOn(own, callee));
  }

  private boolean passesOn(int own, int callee) {
    Edge edge = new Edge(stacks.frameId(own), stacks.frame(callee).method());
    return switch (rules.computeIfAbsent(edge, it -> ruleOf(own, callee))) {
      case ALWAYS -> true;
      case NEVER -> false;
      case FROM_MAIN -> isUnderMain(own) || isInChain(own, edge) || overrides(own, callee);
      case IN_A_CHAIN -> isInChain(own, edge) || overrides(own, callee);
      case IN_AN_OVERRIDE -> overrides(own, callee);
    };
  }

  private Rule ruleOf(int own, int callee) {
    Method to = stacks.frame(callee).method();
    SourceFile file = fileOf(callee);
    if (file != null && file.isFromJdk()) {
      boolean reflects = to.name().startsWith("invoke") && to.className().startsWith("java.lang.");
      boolean serves = to.name().equals("doFilter");
      if (serves
          || (reflects && OF_A_PROXY.matcher(stacks.frame(own).method().descriptor()).matches())) {
        return Rule.ALWAYS;
      }
      // An executor's tasks get wrapped, to carry a context from thread to thread.
      return RUNS_A_TASK.contains(to.name()) ? Rule.IN_A_CHAIN : Rule.NEVER;
    } else if (CHAIN.matcher(to.name()).matches()) {
      return Rule.ALWAYS;
    } else if (LAUNCHES.matcher(to.name()).matches()
        || (to.name().equals("execute") && reentered.contains(new Edge(stacks.frameId(own), to)))) {
      return Rule.FROM_MAIN;
    }
    return PASSES_ON.matcher(to.name()).matches() ? Rule.IN_A_CHAIN : Rule.IN_AN_OVERRIDE;
  }

  /** The outermost of the own frames that call one another down to this one. */
  int firstOfRun(int own) {
    int first = own;
    for (int at = stacks.caller(own);
        at != StackTree.EMPTY
            && (isOwn(at) || Routine.isGlue(stacks.frame(at), sites.of(stacks.frameId(at))));
        at = stacks.caller(at)) {
      first = isOwn(at) ? at : first;
    }
    return first;
  }

  private boolean isOwn(int stack) {
    return ownFrames.get(stacks.frameId(stack));
  }

  /** A test may call main as well as a launcher. */
  private boolean isUnderMain(int own) {
    int first = firstOfRun(own);
    int at = own;
    while (at != first && !isMain(at)) {
      at = stacks.caller(at);
    }
    return isMain(at);
  }

  private boolean isMain(int stack) {
    return stacks.frame(stack).method().name().equals("main");
  }

  /** A library has called it, and it leads on to other own code, or back to where it came from. */
  private boolean isInChain(int own, Edge edge) {
    int caller = stacks.caller(firstOfRun(own));
    if (!PASSES_ON.matcher(edge.to().name()).matches()
        || caller == StackTree.EMPTY
        || isUnderMain(own)) {
      return false;
    }
    for (int at = caller, left = NEAR;
        at != StackTree.EMPTY && left > 0;
        at = stacks.caller(at), left--) {
      if (isLike(stacks.frame(at).method(), edge.to())) {
        return true;
      }
    }
    // Leading to own code is no sign alone: a template reads the user's model, too.
    Method entry = stacks.frame(firstOfRun(own)).method();
    return reentered.contains(edge)
        && (isLike(entry, edge.to()) || INTERCEPTS.matcher(entry.name()).matches());
  }

  /** It gives a library's call back to that library, as {@code super.dispatch(request)} does. */
  private boolean overrides(int own, int callee) {
    Method to = stacks.frame(callee).method();
    int first = firstOfRun(own);
    int caller = stacks.caller(first);
    if (caller == StackTree.EMPTY
        || to.descriptor().startsWith("()")
        || to.name().equals("<init>")
        || !(isLike(stacks.frame(own).method(), to) || isLike(stacks.frame(first).method(), to))) {
      return false;
    }
    Optional<String> library = libraryOf(callee);
    return library.isPresent() && library.equals(libraryOf(caller));
  }

  /** Reflection and proxies call any method at all, so they are no library here. */
  private Optional<String> libraryOf(int stack) {
    return Optional.ofNullable(fileOf(stack))
        .filter(file -> !file.isFromJdk())
        .filter(file -> !Libraries.isGenerated(stacks.frame(stack).method().className()))
        .map(Libraries::nameOf);
  }

  private static boolean isLike(Method one, Method other) {
    return one.name().equals(other.name()) && one.descriptor().equals(other.descriptor());
  }
}
