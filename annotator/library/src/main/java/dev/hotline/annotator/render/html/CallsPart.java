package dev.hotline.annotator.render.html;

import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.tally.CallTally;
import dev.hotline.annotator.tally.CallTally.Call;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.util.Printable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The heaviest callers and callees of each line. */
final class CallsPart {
  private static final int MOST_CALLS = 30;

  private CallsPart() {}

  record Calls(Side callers, Side callees) {}

  /** The heaviest calls, and how many there are in all. */
  record Side(List<Row> rows, int count) {}

  record Row(String method, String fileName, int file, int line, long weight) {}

  static Map<String, Calls> of(List<LineCost> lines, CallTally calls, FileIds ids) {
    Map<String, Calls> byLine = new LinkedHashMap<>();
    for (LineCost line : lines) {
      if (line.cost().total() > 0) {
        byLine.put(
            ids.key(line.file(), line.line()),
            new Calls(
                sideOf(calls.callersOf(line.file(), line.line()), ids),
                sideOf(calls.calleesOf(line.file(), line.line()), ids)));
      }
    }
    return byLine;
  }

  private static Side sideOf(List<Call> calls, FileIds ids) {
    return new Side(
        calls.stream().limit(MOST_CALLS).map(call -> rowOf(call, ids)).toList(), calls.size());
  }

  private static Row rowOf(Call call, FileIds ids) {
    SourceFile file = call.routine().file();
    return new Row(
        Printable.of(call.routine().method().qualifiedName()),
        file == null ? "" : Printable.of(file.versioned(file.name())),
        ids.of(file),
        call.line(),
        call.weight());
  }
}
