package dev.hotline.annotator.pin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.inlining.CallSite;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.jit.Call;
import dev.hotline.annotator.jit.Decision;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.tally.Charges;
import dev.hotline.annotator.tally.View;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Method;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The decisions that were forced on a profile's JVMs, held against what their code shows.
 *
 * @param diagnostics about those that matched nothing
 */
public record Forcing(List<Forced> decisions, List<Diagnostic> diagnostics) {
  public static final Forcing NONE = new Forcing(List.of(), List.of());

  public static Forcing of(Charges charges) {
    Profile profile = charges.profile();
    List<Diagnostic> diagnostics = new ArrayList<>();
    Map<Rule, Set<Integer>> rules = new LinkedHashMap<>();
    for (int index = 0; index < profile.recordings().size(); index++) {
      for (Rule rule : rulesOf(profile.recordings().get(index).run(), diagnostics)) {
        rules.computeIfAbsent(rule, it -> new HashSet<>()).add(index);
      }
    }
    List<Forced> decisions = new ArrayList<>();
    if (!rules.isEmpty()) {
      List<CallSite> sites = Inlining.of(charges.listing(View.ALL)).sites();
      Set<Method> known = methodsOf(profile);
      rules.forEach((rule, recordings) -> decisions.add(check(rule, recordings, sites, known)));
      diagnostics.addAll(unmatched(decisions, known));
    }
    return new Forcing(decisions, diagnostics.stream().distinct().toList());
  }

  /** Whether any decision was forced on a recording's JVM. */
  public static boolean concerns(Recording recording) {
    return recording.run().has(Fact.DIRECTIVES)
        || !Order.among(recording.run().text(Fact.JVM_FLAGS)).isEmpty();
  }

  private static List<Rule> rulesOf(Run run, List<Diagnostic> diagnostics) {
    List<Order> orders = Order.among(run.text(Fact.JVM_FLAGS));
    List<Rule> rules = new ArrayList<>();
    orders.forEach(order -> rules.add(new Rule(order, List.of(), Optional.empty())));
    try {
      if (run.has(Fact.DIRECTIVES)) {
        rules.addAll(Directives.read(run.text(Fact.DIRECTIVES).getBytes(UTF_8), orders).rules());
      }
    } catch (IOException e) {
      diagnostics.add(Diagnostic.of(DiagnosticKind.BAD_PINS).with("failure", Failures.describe(e)));
    }
    return rules;
  }

  private static Set<Method> methodsOf(Profile profile) {
    Set<Method> methods = new HashSet<>();
    profile.stacks().frames().forEach(frame -> methods.add(frame.method()));
    profile.recordings().stream()
        .map(Recording::jit)
        .flatMap(jit -> jit.logs().stream())
        .flatMap(log -> log.decisions().stream())
        .forEach(decision -> methods.add(decision.callee()));
    return methods;
  }

  private static Forced check(
      Rule rule, Set<Integer> recordings, List<CallSite> sites, Set<Method> known) {
    int reached = 0;
    List<Forced.Miss> misses = new ArrayList<>();
    for (CallSite site : sites) {
      // In each run it is the compilation that ran longest which counts.
      List<Forced.Miss> made =
          site.runs().stream()
              .flatMap(
                  run ->
                      run.decisions().stream()
                          .filter(it -> recordings.contains(it.compilation().recording()))
                          .filter(it -> rule.appliesTo(it.compilation()))
                          .limit(1))
              .flatMap(
                  it ->
                      callOf(rule.order().callee(), it)
                          .map(call -> new Forced.Miss(site.site(), it.tier(), call))
                          .stream())
              .toList();
      reached += made.isEmpty() ? 0 : 1;
      made.stream()
          .filter(it -> it.call().outcome().isInlined() != rule.order().inline())
          .findFirst()
          .ifPresent(misses::add);
    }
    return new Forced(
        rule,
        reached,
        misses,
        reached > 0 || known.stream().anyMatch(rule.order().callee()::matches));
  }

  /** A site that inlines one receiver's method keeps a virtual call of that name for the others. */
  private static Optional<Call> callOf(MethodPattern callee, Decision decision) {
    List<Call> calls =
        decision.calls().stream()
            .filter(
                it ->
                    callee.matches(it.callee())
                        || it.receivers().stream().anyMatch(callee::matches))
            .toList();
    return Stream.concat(calls.stream().filter(it -> it.outcome().isInlined()), calls.stream())
        .findFirst();
  }

  private static List<Diagnostic> unmatched(List<Forced> decisions, Set<Method> known) {
    List<Diagnostic> diagnostics = new ArrayList<>();
    for (Forced forced : decisions) {
      Order order = forced.rule().order();
      if (!forced.known() && !forced.rule().isPin()) {
        Diagnostic unmatched =
            Diagnostic.of(DiagnosticKind.UNMATCHED_ORDER)
                .with("option", order.inline() ? "--inline" : "--dont-inline")
                .with("method", order.callee().toString());
        diagnostics.add(
            nearest(order.callee(), known)
                .map(it -> unmatched.with("nearest", it.className() + "::" + it.name()))
                .orElse(unmatched));
      }
    }
    List<Forced> pins = decisions.stream().filter(it -> it.rule().isPin()).toList();
    if (!pins.isEmpty() && pins.stream().allMatch(it -> it.sites() == 0)) {
      diagnostics.add(Diagnostic.of(DiagnosticKind.UNMATCHED_PINS));
    }
    return diagnostics;
  }

  /** The usual slips are a package that is left out, and a dot before a nested class. */
  private static Optional<Method> nearest(MethodPattern pattern, Set<Method> known) {
    String tail = "." + pattern.className().replace('$', '.');
    return known.stream()
        .filter(it -> it.name().equals(pattern.name()))
        .filter(it -> !it.className().equals(pattern.className()))
        .filter(it -> ("." + it.className().replace('$', '.')).endsWith(tail))
        .min(Comparator.comparing(Method::toString));
  }
}
