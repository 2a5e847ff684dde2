package dev.hotline.annotator.render.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Base64;
import java.util.zip.GZIPOutputStream;

/**
 * Data that the page unpacks when it first needs it: JSON, gzipped, in Base64. In that form no text
 * of the user's can be taken for markup.
 */
record Part(String name, String packed) {
  static Part of(String name, Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Writer out = new OutputStreamWriter(new GZIPOutputStream(bytes), UTF_8)) {
      JSON.std.write(value, out);
    }
    // The template would escape the padding, and a script element has no escapes.
    return new Part(name, Base64.getEncoder().withoutPadding().encodeToString(bytes.toByteArray()));
  }
}
