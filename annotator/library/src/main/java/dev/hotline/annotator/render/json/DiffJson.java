package dev.hotline.annotator.render.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.hotline.annotator.diff.Change;
import dev.hotline.annotator.diff.Comparison;
import dev.hotline.annotator.diff.InliningChange;
import dev.hotline.annotator.diff.MatchedSite;
import dev.hotline.annotator.diff.Side;
import dev.hotline.annotator.diff.stats.Verdict;
import dev.hotline.annotator.locate.Site;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Optional;

/** A comparison for other programs. Its keys are a contract: add to them, never change one. */
public final class DiffJson {
  private final JsonGenerator json;

  private DiffJson(JsonGenerator json) {
    this.json = json;
  }

  public static void write(Comparison diff, Writer out) throws IOException {
    Json.writeDocument(out, json -> new DiffJson(json).writeComparison(diff));
  }

  private void writeComparison(Comparison diff) throws IOException {
    json.writeStringField("event", diff.event().toString());
    json.writeStringField("unit", diff.scale().unit().toString());
    json.writeBooleanField("variationKnown", diff.knowsVariation());
    Json.writeDiagnostics(json, diff.diagnostics());
    Json.writeObject(json, "before", diff.before(), this::writeSide);
    Json.writeObject(json, "after", diff.after(), this::writeSide);
    Json.writeObject(json, "total", diff.total(), this::writeVerdict);
    Json.writeObjects(json, "lines", diff.lines(), this::writeLine);
    Json.writeObjects(json, "methods", diff.methods(), this::writeMethod);
    Json.writeObjects(json, "other", diff.other(), this::writeOther);
    Json.writeObjects(json, "inlining", diff.inlining(), this::writeInlining);
  }

  private void writeSide(Side side) throws IOException {
    json.writeStringField("profile", side.name());
    json.writeStringField("engine", side.tally().overview().engine());
    json.writeArrayFieldStart("runs");
    for (double cost : side.costs()) {
      json.writeNumber(amount(cost));
    }
    json.writeEndArray();
  }

  private void writeLine(Change<MatchedSite> line) throws IOException {
    writePlace(line.subject());
    writeRemoved(line.subject());
    writeVerdict(line.verdict());
  }

  private void writePlace(MatchedSite spot) throws IOException {
    json.writeStringField("file", spot.site().file().path());
    json.writeNumberField("line", spot.site().line());
    Optional<Site> earlier = spot.earlier();
    if (earlier.isPresent()) {
      json.writeNumberField("lineBefore", earlier.get().line());
    }
    json.writeStringField("method", spot.site().method().qualifiedName());
  }

  private void writeMethod(Change<MatchedSite> method) throws IOException {
    Site site = method.subject().site();
    json.writeStringField("file", site.file().path());
    json.writeStringField("method", site.method().qualifiedName());
    json.writeStringField("descriptor", site.method().descriptor());
    writeRemoved(method.subject());
    writeVerdict(method.verdict());
  }

  private void writeRemoved(MatchedSite spot) throws IOException {
    if (spot.removed()) {
      json.writeBooleanField("removed", true);
    }
  }

  private void writeOther(Change<String> row) throws IOException {
    json.writeStringField("name", row.subject());
    writeVerdict(row.verdict());
  }

  private void writeVerdict(Verdict verdict) throws IOException {
    json.writeNumberField("before", amount(verdict.before()));
    json.writeNumberField("after", amount(verdict.after()));
    json.writeNumberField("error", amount(verdict.margin()));
    json.writeNumberField(
        "p",
        BigDecimal.valueOf(verdict.p()).round(new MathContext(3, RoundingMode.DOWN)).doubleValue());
    json.writeBooleanField("significant", verdict.significant());
  }

  private void writeInlining(InliningChange change) throws IOException {
    writePlace(change.spot());
    json.writeStringField("callee", change.callee().qualifiedName());
    json.writeStringField("tier", change.tier().toString());
    Json.writeObject(json, "before", change.before(), this::writeState);
    Json.writeObject(json, "after", change.after(), this::writeState);
  }

  private void writeState(InliningChange.State state) throws IOException {
    json.writeBooleanField("inlined", state.inlined());
    json.writeStringField("outcome", state.call().outcome().key());
    json.writeStringField("reason", state.call().reason().text());
    json.writeNumberField("inlinedRuns", state.inlinedRuns());
    json.writeNumberField("runs", state.runs());
  }

  private static BigDecimal amount(double cost) {
    return BigDecimal.valueOf(cost).setScale(2, RoundingMode.HALF_EVEN).stripTrailingZeros();
  }
}
