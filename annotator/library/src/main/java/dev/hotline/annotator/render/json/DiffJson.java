package dev.hotline.annotator.render.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.hotline.annotator.diff.Basis;
import dev.hotline.annotator.diff.Change;
import dev.hotline.annotator.diff.Comparison;
import dev.hotline.annotator.diff.Findings;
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
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** A comparison for other programs. Its keys are a contract: add to them, never change one. */
public final class DiffJson {
  private final JsonGenerator json;
  private final Findings findings;

  private DiffJson(JsonGenerator json, Findings findings) {
    this.json = json;
    this.findings = findings;
  }

  public static void write(Findings findings, Writer out) throws IOException {
    Json.writeDocument(out, json -> new DiffJson(json, findings).writeFindings());
  }

  private void writeFindings() throws IOException {
    writeWhole(findings.parts().get(0));
    if (findings.gatePercent().isPresent()) {
      json.writeObjectFieldStart("gate");
      json.writeNumberField("percent", Json.amount(findings.gatePercent().getAsDouble()));
      json.writeBooleanField("failed", findings.fails());
      json.writeEndObject();
    }
    Json.writeDiagnostics(json, findings.diagnostics());
    Json.writeObjects(
        json,
        "benchmarks",
        findings.parts().stream().filter(it -> !it.benchmark().isEmpty()).toList(),
        this::writeWhole);
    writeRows("own", it -> it.own().lines(), this::writeLine);
    writeRows("libraries", Comparison::libraries, this::writeOther);
    writeRows("lines", it -> it.all().lines(), this::writeLine);
    writeRows("methods", it -> it.all().methods(), this::writeMethod);
    writeRows("other", Comparison::other, this::writeOther);
    writeRows("inlining", Comparison::inlining, this::writeInlining);
  }

  private void writeWhole(Comparison diff) throws IOException {
    Basis basis = diff.basis();
    writeBenchmark(diff);
    json.writeStringField("event", diff.event().toString());
    json.writeStringField("unit", diff.scale().unit().toString());
    json.writeBooleanField("perOperation", basis.kind() == Basis.Kind.OPERATION);
    json.writeStringField("basis", basis.kind().name().toLowerCase(Locale.ROOT));
    json.writeNumberField("workRatio", Json.amount(basis.work().ratio()));
    json.writeBooleanField("variationKnown", diff.knowsVariation());
    Json.writeObject(json, "before", diff.before(), this::writeSide);
    Json.writeObject(json, "after", diff.after(), this::writeSide);
    Json.writeObject(json, "total", diff.total(), this::writeVerdict);
    Json.writeObject(json, "program", diff.program(), this::writeVerdict);
  }

  private void writeBenchmark(Comparison diff) throws IOException {
    if (!diff.benchmark().isEmpty()) {
      json.writeStringField("benchmark", diff.benchmark());
    }
  }

  /** Those of all benchmarks, one after the other. */
  private <T> void writeRows(String name, Function<Comparison, List<T>> rows, Json.Fields<T> fields)
      throws IOException {
    json.writeArrayFieldStart(name);
    for (Comparison part : findings.parts()) {
      for (T row : rows.apply(part)) {
        json.writeStartObject();
        writeBenchmark(part);
        fields.write(row);
        json.writeEndObject();
      }
    }
    json.writeEndArray();
  }

  private void writeSide(Side side) throws IOException {
    json.writeStringField("profile", side.name());
    json.writeStringField("engine", side.tally().overview().engine());
    writeAmounts("runs", side.costs());
    if (!side.operations().isEmpty()) {
      writeAmounts("operations", side.operations());
    }
  }

  private void writeAmounts(String name, List<Double> amounts) throws IOException {
    json.writeArrayFieldStart(name);
    for (double each : amounts) {
      json.writeNumber(Json.amount(each));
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
    json.writeNumberField("before", Json.amount(verdict.before()));
    json.writeNumberField("after", Json.amount(verdict.after()));
    json.writeNumberField("error", Json.amount(verdict.margin()));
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
}
