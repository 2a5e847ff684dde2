package dev.hotline.annotator.tally;

import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Where the sampled lambdas are in the source, which the names that the JVM knows do not say. */
public final class Lambdas {
  private final Map<Method, Site> bodies = new HashMap<>();
  private final Map<Method, Method> targets = new HashMap<>();

  public Lambdas(Charges charges) {
    Sites sites = charges.sites();
    StackTree stacks = charges.stacks();
    BitSet proxies = new BitSet();
    for (int id = 0; id < stacks.frames().size(); id++) {
      Site site = sites.of(id);
      proxies.set(
          id, site == null && stacks.frames().get(id).method().className().contains("$$Lambda"));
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
                .ifPresent(it -> targets.put(proxy, it.getKey())));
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

  /** The body or the referenced method to which one of the JVM's proxies passed its calls. */
  public Optional<Method> targetOf(Method proxy) {
    return Optional.ofNullable(targets.get(proxy));
  }
}
