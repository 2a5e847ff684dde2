package dev.hotline.annotator.render.text;

import dev.hotline.annotator.attribution.Disassembler;
import dev.hotline.annotator.inlining.CallSite;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.profile.CostKind;
import dev.hotline.annotator.profile.Resources;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.render.CallWords;
import dev.hotline.annotator.render.CauseWords;
import dev.hotline.annotator.render.Excerpts;
import dev.hotline.annotator.render.TextTable;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.tally.Allocations;
import dev.hotline.annotator.tally.CallTally;
import dev.hotline.annotator.tally.Causes;
import dev.hotline.annotator.tally.Growth;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.annotator.tally.LineTally;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.annotator.tally.OwnTally;
import dev.hotline.format.Event;
import dev.hotline.stack.Method;
import dev.hotline.util.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;

/**
 * One line on one screen: why it is slow, how it was reached, and what usually helps.
 *
 * @param callee for an own line, the method that took most of its library time
 * @param calls its call sites, hottest first
 */
public record LineExplanation(
    Overview overview,
    LineCost line,
    LineTally tally,
    Optional<OwnTally.Callee> callee,
    List<CallTally.Call> callers,
    List<CallTally.Call> callees,
    List<CallSite> calls) {
  private static final int ROWS = 4;
  private static final int DECODED = 24;
  private static final double LEAST_SHARE = 0.05;
  private static final List<String> QUARTERS = List.of("first", "second", "third", "last");
  private static final Properties CALLEES = Resources.properties(Words.class, "callees.properties");

  public void write(
      Excerpts excerpts, Disassembler disassembler, EventShares shares, Appendable out)
      throws IOException {
    long self = line.cost().self();
    writeLine(
        line.file().versioned(line.file().path() + ":" + line.line())
            + " in "
            + line.method().qualifiedName(),
        out);
    writeLine("  " + excerpts.of(line), out);
    writeLine(
        Words.format(
            "Self %s (%s +-%.1f%s), total %s",
            overview.amount(self),
            percent(self),
            overview.errorPoints(self),
            callee.isPresent() ? ", with the library time that it asked for" : "",
            percent(line.cost().total())),
        out);
    shares.write(overview.event(), out);
    if (overview.event().isInBytes()) {
      writeObjects(tally.why().objects(), out);
    } else {
      writeKinds(out);
    }
    writeCalls("Called from", callers, out);
    writeCalls("Calls", callees, out);
    writeInlining(out);
    writeInstructions(disassembler, out);
    List<String> advice = advice();
    out.append(advice.isEmpty() ? "" : "\nWhat usually helps\n");
    for (String text : advice) {
      writeLine("  " + text, out);
    }
  }

  private void writeKinds(Appendable out) throws IOException {
    List<Causes.Part> parts =
        tally.why().parts().stream()
            .filter(it -> shareOf(it.self()) >= LEAST_SHARE)
            .limit(ROWS)
            .toList();
    TextTable table = new TextTable(2, "self", "of line", "spent on");
    parts.forEach(it -> addPart(table, it.self(), it.kind().key()));
    if (!parts.isEmpty()) {
      table.write(
          out.append("\nWhy: ")
              .append(
                  CauseWords.ofEntry(tally.why())
                      .or(() -> tally.why().leading().map(CauseWords::of))
                      .orElse("the samples show no one cause"))
              .append('\n'));
    }
  }

  private void writeObjects(Allocations objects, Appendable out) throws IOException {
    List<Allocations.OfClass> classes = objects.classes();
    TextTable byClass = new TextTable(2, "self", "of line", "class");
    classes.stream().limit(ROWS).forEach(it -> addPart(byClass, it.self(), it.name()));
    if (!classes.isEmpty()) {
      byClass.write(out.append(Words.heading("Classes", ROWS, classes.size())));
    }
    Optional<Growth> growth = objects.growth();
    if (growth.isPresent()) {
      out.append('\n').append(CauseWords.sentenceOn(growth.get())).append('\n');
    }
    List<Long> quarters = objects.byQuarter();
    TextTable byAge = new TextTable(2, "self", "of line", "made in the recording's");
    for (int i = 0; i < quarters.size(); i++) {
      addPart(byAge, quarters.get(i), QUARTERS.get(i) + " quarter");
    }
    if (!quarters.isEmpty()) {
      byAge.write(out);
    }
  }

  private void addPart(TextTable table, long self, String name) {
    table.add(overview.amount(self), Words.percent(100 * shareOf(self)), name);
  }

  private void writeCalls(String title, List<CallTally.Call> all, Appendable out)
      throws IOException {
    TextTable table = new TextTable(2, "total", "%", "method", "line");
    for (CallTally.Call call : all.stream().limit(ROWS).toList()) {
      SourceFile file = call.routine().file();
      table.add(
          overview.amount(call.weight()),
          percent(call.weight()),
          CauseWords.nameOf(call.routine().method()),
          file == null ? "" : Words.line(new Site(file, call.line(), call.routine().method())));
    }
    if (!all.isEmpty()) {
      table.write(out.append(Words.heading(title, ROWS, all.size())));
    }
  }

  private void writeInlining(Appendable out) throws IOException {
    out.append(calls.isEmpty() ? "" : Words.heading("Inlining", ROWS, calls.size()));
    for (CallSite site : calls.stream().limit(ROWS).toList()) {
      writeLine("  " + CallWords.of(site), out);
    }
  }

  /** Several runs, or several compilations, have the same instruction at different addresses. */
  private void writeInstructions(Disassembler disassembler, Appendable out) throws IOException {
    Map<List<String>, Long> rows = new LinkedHashMap<>();
    for (LineTally.Instruction hot : tally.instructions().stream().limit(DECODED).toList()) {
      disassembler.regions(hot.recording(), hot.code(), Set.of(hot.address())).stream()
          .flatMap(List::stream)
          .filter(it -> it.address() == hot.address())
          .map(Words::instruction)
          .forEach(
              text -> rows.merge(List.of(text, Words.line(hot.site())), hot.self(), Long::sum));
    }
    TextTable table = new TextTable(2, "self", "of line", "instruction", "from");
    rows.entrySet().stream()
        .sorted(Map.Entry.<List<String>, Long>comparingByValue().reversed())
        .limit(ROWS)
        .forEach(
            row ->
                table.add(
                    overview.amount(row.getValue()),
                    Words.percent(100 * shareOf(row.getValue())),
                    row.getKey().get(0),
                    row.getKey().get(1)));
    if (!rows.isEmpty()) {
      table.write(out.append("\nHottest instructions\n"));
    }
  }

  private List<String> advice() {
    if (overview.event() == Event.LIVE) {
      return tally.why().objects().growth().flatMap(CauseWords::adviceOn).stream().toList();
    }
    List<String> advice = new ArrayList<>();
    callee
        .filter(it -> shareOf(it.weight()) >= 0.5 && !waitsForAThread())
        .map(OwnTally.Callee::method)
        .ifPresent(
            method ->
                advice.add(
                    "Most of the time is in "
                        + CauseWords.nameOf(method)
                        + ". "
                        + adviceOn(method)));
    CauseWords.adviceOn(tally.why()).ifPresent(advice::add);
    if (advice.isEmpty() && 2 * line.cost().self() < line.cost().total()) {
      advice.add("Most of the time is in what this line calls, so ask about those lines.");
    }
    return advice;
  }

  /** Then fewer calls would only wait longer each. */
  private boolean waitsForAThread() {
    return tally.why().leading().equals(Optional.of(CostKind.QUEUE));
  }

  private static String adviceOn(Method method) {
    String text =
        CALLEES.getProperty(
            method.qualifiedName(),
            CALLEES.getProperty(
                method.className() + ".*",
                "Call it less often: keep its result, or ask once for a whole batch."));
    return text.startsWith("@") ? CALLEES.getProperty(text.substring(1)) : text;
  }

  private double shareOf(long weight) {
    return (double) weight / (double) Math.max(1, line.cost().self());
  }

  private String percent(long weight) {
    return Words.percent(overview.percent(weight));
  }

  private static void writeLine(String text, Appendable out) throws IOException {
    out.append(Printable.of(text)).append('\n');
  }
}
