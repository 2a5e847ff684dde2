package dev.hotline.annotator.render.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.render.DiagnosticText;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** The shapes that every JSON view has. */
final class Json {
  private Json() {}

  /** Writes the fields of an object that is open. */
  interface Fields<T> {
    void write(T item) throws IOException;
  }

  static void writeDocument(Writer out, Fields<JsonGenerator> fields) throws IOException {
    JsonFactory factory =
        JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();
    try (JsonGenerator json = factory.createGenerator(out)) {
      json.setPrettyPrinter(
          new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n")));
      json.writeStartObject();
      fields.write(json);
      json.writeEndObject();
    }
    out.write('\n');
  }

  static <T> void writeObject(JsonGenerator json, String name, T item, Fields<T> fields)
      throws IOException {
    json.writeObjectFieldStart(name);
    fields.write(item);
    json.writeEndObject();
  }

  static <T> void writeObjects(JsonGenerator json, String name, List<T> items, Fields<T> fields)
      throws IOException {
    json.writeArrayFieldStart(name);
    for (T item : items) {
      json.writeStartObject();
      fields.write(item);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  static void writeStrings(JsonGenerator json, String name, List<String> strings)
      throws IOException {
    json.writeFieldName(name);
    json.writeArray(strings.toArray(String[]::new), 0, strings.size());
  }

  static void writeFile(JsonGenerator json, SourceFile file) throws IOException {
    json.writeStringField("file", file.path());
    if (!file.version().isEmpty()) {
      json.writeStringField("version", file.version());
    }
  }

  static void writeSite(JsonGenerator json, Site site) throws IOException {
    writeFile(json, site.file());
    json.writeNumberField("line", site.line());
    json.writeStringField("method", site.method().qualifiedName());
  }

  /** With two decimals, or with as many as a small mean needs for four digits. */
  static BigDecimal amount(double value) {
    BigDecimal exact = BigDecimal.valueOf(value);
    int decimals = Math.max(2, 4 - (exact.precision() - exact.scale()));
    return exact.setScale(decimals, RoundingMode.HALF_EVEN).stripTrailingZeros();
  }

  /** Writes them as text, and then as values. */
  static void writeDiagnostics(JsonGenerator json, List<Diagnostic> all) throws IOException {
    writeStrings(json, "warnings", DiagnosticText.lines(all));
    writeObjects(
        json,
        "diagnostics",
        all,
        it -> {
          DiagnosticText text = DiagnosticText.of(it);
          json.writeStringField("kind", it.kind().key());
          json.writeStringField("severity", it.severity().name().toLowerCase(Locale.ROOT));
          json.writeFieldName("figures");
          JSON.std.write(it.figures(), json);
          json.writeStringField("message", text.cause());
          json.writeStringField("remedy", text.remedy());
        });
  }
}
