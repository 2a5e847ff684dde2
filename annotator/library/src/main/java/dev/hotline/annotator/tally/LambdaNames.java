package dev.hotline.annotator.tally;

import static dev.hotline.annotator.profile.HiddenClasses.LAMBDA;

import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Where the sampled lambdas are in the source, which the names that the JVM knows do not say. */
public final class LambdaNames {
  private final Map<Method, Site> bodies = new HashMap<>();
  private final Map<Method, Set<Method>> targets = new HashMap<>();

  public LambdaNames(Charges charges) {
    Sites sites = charges.sites();
    StackTree stacks = charges.stacks();
    BitSet proxies = new BitSet();
    for (int id = 0; id < stacks.frames().size(); id++) {
      Site site = sites.of(id);
      proxies.set(
          id, site == null && stacks.frames().get(id).method().className().contains(LAMBDA));
      if (site != null && isBody(site.method())) {
        bodies.computeIfAbsent(site.method(), body -> startOf(site, sites));
      }
    }
    // A proxy also calls the methods that box and unbox, which take less time than its target.
    Map<Method, Map<Method, Long>> called = new HashMap<>();
    for (int stack = 1; stack < stacks.size(); stack++) {
      int caller = stacks.caller(stack);
      Site site = sites.of(stacks.frameId(stack));
      if (caller != StackTree.EMPTY && proxies.get(stacks.frameId(caller)) && site != null) {
        called
            .computeIfAbsent(stacks.frame(caller).method(), proxy -> new HashMap<>())
            .merge(site.method(), charges.sums().weightBelow(stack), Long::sum);
      }
    }
    called.forEach(
        (proxy, weights) ->
            weights.entrySet().stream()
                .filter(it -> !isBoxing(it.getKey()))
                .max(Map.Entry.comparingByValue())
                .ifPresent(it -> addTarget(proxy, it.getKey())));
  }

  private void addTarget(Method proxy, Method target) {
    String name = proxy.className();
    String unnumbered = name.substring(0, name.indexOf(LAMBDA) + LAMBDA.length());
    for (Method key : List.of(proxy, new Method(unnumbered, proxy.name(), proxy.descriptor()))) {
      targets.computeIfAbsent(key, added -> new HashSet<>()).add(target);
    }
  }

  private static boolean isBody(Method method) {
    return method.name().contains("lambda$");
  }

  private static boolean isBoxing(Method method) {
    return method.className().startsWith("java.lang.")
        && (method.name().equals("valueOf") || method.name().endsWith("Value"));
  }

  private static Site startOf(Site in, Sites sites) {
    int line = sites.spans().of(in.file(), in.method()).lines().stream().findFirst().orElse(0);
    return new Site(in.file(), line, in.method());
  }

  /** The first line of a lambda's body. */
  public Optional<Site> startOf(Method body) {
    return Optional.ofNullable(bodies.get(body));
  }

  /**
   * The body or the referenced method to which one of the JVM's proxies passed its calls. A name
   * without its address, as the JIT's decisions have it, may stand for several proxies.
   */
  public List<Method> targetsOf(Method proxy) {
    return List.copyOf(targets.getOrDefault(proxy, Set.of()));
  }
}
