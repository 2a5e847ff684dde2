package dev.hotline.annotator.render.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.pin.Forcing;
import dev.hotline.annotator.profile.CostKind;
import dev.hotline.annotator.profile.Placement;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.render.Header;
import dev.hotline.annotator.tally.Allocations;
import dev.hotline.annotator.tally.Cost;
import dev.hotline.annotator.tally.Executions;
import dev.hotline.annotator.tally.FileCost;
import dev.hotline.annotator.tally.Growth;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.annotator.tally.MethodCost;
import dev.hotline.annotator.tally.OtherCost;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.annotator.tally.OwnTally;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.TreeMap;

/** The whole tally for other programs. Its keys are a contract: add to them, never change one. */
public final class JsonReport {
  private final JsonGenerator json;
  private final Overview overview;
  private final Executions executions;

  private JsonReport(JsonGenerator json, Tally tally) {
    this.json = json;
    this.overview = tally.overview();
    this.executions = tally.executions();
  }

  public static void write(
      Tally tally, OwnTally own, Optional<Inlining> inlining, Forcing forcing, Writer out)
      throws IOException {
    Json.writeDocument(
        out,
        json -> {
          new JsonReport(json, tally).writeTally(tally, own);
          if (inlining.isPresent()) {
            InliningJson.write(tally, inlining.get(), json);
          }
          ForcedJson.write(forcing, json);
        });
  }

  private void writeTally(Tally tally, OwnTally own) throws IOException {
    json.writeStringField("engine", overview.engine());
    json.writeStringField("event", overview.event().toString());
    Json.writeStrings(
        json, "otherEvents", Header.otherEvents(overview).stream().map(Event::toString).toList());
    json.writeNumberField("samples", overview.samples());
    json.writeNumberField("lost", overview.lost());
    if (overview.coverage().isPresent()) {
      json.writeNumberField("coverage", Math.round(1e4 * overview.coverage().getAsDouble()) / 1e4);
    } else {
      json.writeNullField("coverage");
    }
    json.writeStringField("unit", overview.unit().toString());
    json.writeNumberField("weight", overview.weight());
    if (overview.operations().isPresent()) {
      json.writeNumberField("operations", overview.operations().getAsLong());
      json.writeStringField("unitPerOperation", overview.unitPerOperation().toString());
      writePerOperation("weightPerOperation", overview.weight());
    }
    if (overview.event() == Event.WALL) {
      json.writeNumberField("idle", overview.idle());
    }
    json.writeNumberField("samplesPerSecond", rounded(overview.perSecond()));
    if (overview.perCpuSecond() > 0) {
      json.writeNumberField("samplesPerCpuSecond", rounded(overview.perCpuSecond()));
    }
    json.writeObjectFieldStart("placement");
    for (Placement placement : Placement.values()) {
      json.writeNumberField(
          placement.name().toLowerCase(Locale.ROOT),
          Math.rint(overview.placements().share(placement) * 1e4) / 1e4);
    }
    json.writeEndObject();
    Json.writeDiagnostics(json, overview.diagnostics());
    Json.writeObjects(json, "recordings", overview.recordings(), this::writeRecording);
    Json.writeStrings(json, "ownCode", own.code().patterns());
    Json.writeObjects(json, "own", own.lines(), this::writeOwn);
    Json.writeObjects(json, "libraries", own.libraries(), this::writeOther);
    Json.writeObjects(json, "lines", tally.lines(), line -> writeLine(line, own));
    Json.writeObjects(json, "methods", tally.methods(), this::writeMethod);
    Json.writeObjects(json, "files", tally.files(), this::writeFile);
    Json.writeObjects(json, "other", tally.other(), this::writeOther);
    if (!executions.isEmpty() || !executions.skipped().isEmpty()) {
      Json.writeObjects(json, "counted", executions.methods(), this::writeInvocations);
      Json.writeObjects(
          json,
          "uncounted",
          List.copyOf(new TreeMap<>(executions.skipped()).entrySet()),
          this::writeSkipped);
    }
  }

  private void writeRecording(Recording recording) throws IOException {
    json.writeNumberField("pid", recording.run().number(Fact.PID));
    json.writeStringField("mainClass", recording.run().text(Fact.MAIN_CLASS));
    json.writeStringField("javaVersion", recording.run().text(Fact.JAVA_VERSION));
    json.writeStringField("engine", recording.engine());
    json.writeStringField("event", recording.run().text(Fact.EVENT));
    json.writeNumberField("intervalNanos", recording.intervalNanos());
    json.writeNumberField("sampleNanos", recording.nanosPerSample());
    json.writeNumberField("samples", recording.samples());
    json.writeNumberField("lost", recording.status().lost());
    json.writeNumberField("elapsedNanos", recording.status().elapsedNanos());
    json.writeNumberField("cpuNanos", recording.status().cpuNanos());
    json.writeNumberField("gapNanos", recording.status().gapNanos());
    json.writeBooleanField("ended", recording.status().ended());
  }

  private void writeLine(LineCost line, OwnTally own) throws IOException {
    Json.writeSite(json, line.site());
    writeCost(line.cost());
    json.writeNumberField("errorPoints", rounded(overview.errorPoints(line.cost().self())));
    writeObjects(own.objectsOf(line));
    OptionalLong times = executions.of(line.file(), line.line());
    if (times.isPresent()) {
      json.writeNumberField("executions", times.getAsLong());
    }
    OptionalDouble each = executions.nanosEach(line);
    if (each.isPresent()) {
      json.writeNumberField("nanosPerExecution", each.getAsDouble());
    }
  }

  private void writeOwn(OwnTally.OwnLine own) throws IOException {
    LineCost line = own.cost();
    Json.writeSite(json, line.site());
    writeCost(line.cost());
    Json.writeObjects(
        json,
        "why",
        own.why().parts(),
        part -> {
          json.writeStringField("kind", part.kind().key());
          json.writeNumberField("self", part.self());
        });
    writeObjects(own.why().objects());
    Optional<CostKind> cause = own.why().leading();
    if (cause.isPresent()) {
      json.writeStringField("cause", cause.get().key());
    }
    if (own.callee().isPresent()) {
      Json.writeObject(
          json,
          "callee",
          own.callee().get(),
          callee -> {
            json.writeStringField("method", callee.method().qualifiedName());
            json.writeNumberField("self", callee.weight());
          });
    }
  }

  private void writeObjects(Allocations objects) throws IOException {
    if (!objects.classes().isEmpty()) {
      Json.writeObjects(
          json,
          "classes",
          objects.classes(),
          type -> {
            json.writeStringField("name", type.name());
            json.writeNumberField("self", type.self());
          });
    }
    Optional<Growth> growth = objects.growth();
    if (growth.isPresent()) {
      json.writeStringField("growth", growth.get().key());
    }
    long[] quarters = objects.byQuarter().stream().mapToLong(Long::longValue).toArray();
    if (quarters.length > 0) {
      json.writeFieldName("byQuarter");
      json.writeArray(quarters, 0, quarters.length);
    }
  }

  private void writeInvocations(Executions.Count count) throws IOException {
    json.writeStringField("file", count.site().file().path());
    json.writeStringField("method", count.site().method().qualifiedName());
    json.writeStringField("descriptor", count.site().method().descriptor());
    json.writeNumberField("invocations", count.times());
    json.writeNumberField("sinceNanos", count.sinceNanos());
  }

  private void writeSkipped(Map.Entry<String, String> skipped) throws IOException {
    json.writeStringField("name", skipped.getKey());
    json.writeStringField("reason", skipped.getValue());
  }

  private void writeMethod(MethodCost method) throws IOException {
    Json.writeFile(json, method.file());
    json.writeStringField("method", method.method().qualifiedName());
    json.writeStringField("descriptor", method.method().descriptor());
    writeCost(method.cost());
  }

  private void writeFile(FileCost file) throws IOException {
    Json.writeFile(json, file.file());
    writeCost(file.cost());
  }

  private void writeOther(OtherCost row) throws IOException {
    json.writeStringField("name", row.name());
    json.writeNumberField("self", row.self());
    writePerOperation("selfPerOperation", row.self());
  }

  private void writeCost(Cost cost) throws IOException {
    json.writeNumberField("self", cost.self());
    json.writeNumberField("total", cost.total());
    writePerOperation("selfPerOperation", cost.self());
    writePerOperation("totalPerOperation", cost.total());
  }

  private void writePerOperation(String name, long weight) throws IOException {
    OptionalDouble each = overview.perOperation(weight);
    if (each.isPresent()) {
      json.writeNumberField(name, Json.amount(each.getAsDouble()));
    }
  }

  private static double rounded(double value) {
    return Math.rint(value * 100) / 100;
  }
}
