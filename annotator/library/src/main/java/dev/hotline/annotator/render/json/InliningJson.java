package dev.hotline.annotator.render.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.hotline.annotator.inlining.CallSite;
import dev.hotline.annotator.inlining.Deoptimized;
import dev.hotline.annotator.inlining.Disagreement;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.jit.Call;
import dev.hotline.annotator.jit.Decision;
import dev.hotline.annotator.jit.Reason;
import dev.hotline.annotator.jit.Tier;
import dev.hotline.annotator.profile.Repeat;
import dev.hotline.annotator.render.DiagnosticText;
import dev.hotline.annotator.tally.MethodCost;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The keys that {@code --inlining} adds to the JSON report. They are a contract too. */
final class InliningJson {
  private final Tally tally;
  private final Inlining inlining;
  private final JsonGenerator json;

  private InliningJson(Tally tally, Inlining inlining, JsonGenerator json) {
    this.tally = tally;
    this.inlining = inlining;
    this.json = json;
  }

  /** Writes fields of the report's object. */
  static void write(Tally tally, Inlining inlining, JsonGenerator json) throws IOException {
    new InliningJson(tally, inlining, json).writeAll();
  }

  private void writeAll() throws IOException {
    Json.writeStrings(json, "notKnown", DiagnosticText.lines(inlining.notes()));
    Json.writeObjects(json, "differences", inlining.disagreements(), this::writeDisagreement);
    Json.writeObjects(json, "inlining", inlining.ranked(), this::writeCallSite);
    Json.writeObjects(json, "deoptimizations", inlining.deoptimized(), this::writeDeoptimized);
    Json.writeObjects(
        json,
        "tiers",
        tally.methods().stream().filter(method -> method.cost().self() > 0).toList(),
        this::writeTiers);
  }

  private void writeCallSite(CallSite site) throws IOException {
    writePlace(site);
    writeCall(site.decision().call());
    json.writeStringField("tier", site.decision().tier().toString());
    json.writeNumberField("total", site.weight());
    json.writeNumberField("notInlined", site.called());
    json.writeNumberField("notInlinedSelf", site.calledSelf());
    Json.writeObjects(json, "compilations", site.decisions(), this::writeDecision);
  }

  private void writePlace(CallSite site) throws IOException {
    Json.writeSite(json, site.site());
    json.writeNumberField("bci", site.place().bci());
  }

  private void writeDecision(Decision decision) throws IOException {
    Decision.Compiled code = decision.compilation();
    json.writeNumberField("recording", code.recording());
    if (code.id() != 0) {
      json.writeNumberField("id", code.id());
    }
    json.writeStringField("tier", code.tier().toString());
    json.writeBooleanField("osr", code.osr());
    json.writeNumberField("callerTotal", decision.callerWeight());
    Json.writeObjects(json, "path", decision.path(), this::writeFrame);
    Json.writeObjects(
        json,
        "calls",
        decision.calls(),
        call -> {
          writeCall(call);
          json.writeNumberField("total", call.weight());
          json.writeNumberField("self", call.self());
        });
  }

  private void writeFrame(Frame frame) throws IOException {
    json.writeStringField("method", frame.method().qualifiedName());
    json.writeNumberField("bci", frame.bci());
  }

  private void writeCall(Call call) throws IOException {
    json.writeStringField("callee", call.callee().qualifiedName());
    json.writeStringField("descriptor", call.callee().descriptor());
    json.writeBooleanField("inlined", call.outcome().isInlined());
    json.writeStringField("outcome", call.outcome().key());
    writeReason(call.reason());
    if (!call.receivers().isEmpty()) {
      Json.writeStrings(
          json, "receivers", call.receivers().stream().map(Method::qualifiedName).toList());
    }
  }

  private void writeReason(Reason reason) throws IOException {
    if (!reason.text().isEmpty()) {
      json.writeStringField("reason", reason.text());
    }
    if (!reason.meaning().isEmpty()) {
      json.writeStringField("meaning", reason.meaning());
    }
    if (reason.limit().isPresent()) {
      Reason.Limit limit = reason.limit().get();
      json.writeObjectFieldStart("limit");
      json.writeStringField("flag", limit.flag());
      json.writeNumberField("value", limit.value());
      if (limit.calleeBytes().isPresent()) {
        json.writeNumberField("calleeBytes", limit.calleeBytes().getAsInt());
      }
      json.writeEndObject();
    }
  }

  private void writeDisagreement(Disagreement differs) throws IOException {
    writePlace(differs.site());
    json.writeStringField("callee", differs.callee().qualifiedName());
    json.writeStringField("tier", differs.tier().toString());
    json.writeNumberField("inlinedRuns", differs.inlinedRuns());
    Json.writeObjects(
        json,
        "runs",
        IntStream.range(0, inlining.runs().size()).boxed().toList(),
        index -> {
          Repeat run = inlining.runs().get(index);
          json.writeNumberField("run", run.number());
          json.writeNumberField("elapsedNanos", run.elapsedNanos());
          json.writeNumberField("total", differs.site().runs().get(index).weight());
          Optional<Call> call = differs.calls().get(index);
          if (call.isPresent()) {
            writeCall(call.get());
          }
        });
  }

  private void writeDeoptimized(Deoptimized line) throws IOException {
    Json.writeSite(json, line.site());
    json.writeNumberField("count", line.count());
    Json.writeObjects(
        json,
        "reasons",
        line.causes(),
        cause -> {
          writeReason(cause.reason());
          json.writeNumberField("count", cause.count());
        });
  }

  private void writeTiers(MethodCost method) throws IOException {
    json.writeStringField("file", method.file().path());
    json.writeStringField("method", method.method().qualifiedName());
    json.writeStringField("descriptor", method.method().descriptor());
    for (Map.Entry<Tier, Long> tier : inlining.tiersOf(method).entrySet()) {
      json.writeNumberField(tier.getKey().toString(), tier.getValue());
    }
  }
}
