package dev.hotline.annotator.render.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.hotline.annotator.pin.Forced;
import dev.hotline.annotator.pin.Forcing;
import dev.hotline.annotator.pin.MethodPattern;
import dev.hotline.annotator.pin.Rule;
import java.io.IOException;

/** The key that forced decisions add to the JSON report. It is a contract too. */
final class ForcedJson {
  private final JsonGenerator json;

  private ForcedJson(JsonGenerator json) {
    this.json = json;
  }

  /** Writes a field of the report's object, if anything was forced. */
  static void write(Forcing forcing, JsonGenerator json) throws IOException {
    if (!forcing.decisions().isEmpty()) {
      Json.writeObjects(json, "forced", forcing.decisions(), new ForcedJson(json)::writeForced);
    }
  }

  private void writeForced(Forced forced) throws IOException {
    Rule rule = forced.rule();
    json.writeStringField("callee", rule.order().callee().toString());
    json.writeBooleanField("inline", rule.order().inline());
    if (rule.isPin()) {
      Json.writeStrings(
          json, "pinnedIn", rule.roots().stream().map(MethodPattern::toString).toList());
    }
    json.writeBooleanField("matched", forced.known());
    json.writeBooleanField("held", forced.held());
    json.writeNumberField("sites", forced.sites());
    Json.writeObjects(json, "misses", forced.misses(), this::writeMiss);
  }

  private void writeMiss(Forced.Miss miss) throws IOException {
    json.writeStringField("file", miss.site().file().path());
    json.writeNumberField("line", miss.site().line());
    json.writeStringField("tier", miss.tier().toString());
    json.writeStringField("outcome", miss.call().outcome().key());
    json.writeStringField("reason", miss.call().reason().text());
  }
}
