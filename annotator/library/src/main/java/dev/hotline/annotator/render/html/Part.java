package dev.hotline.annotator.render.html;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Base64;
import java.util.zip.GZIPOutputStream;

/**
 * Data that the page unpacks when it first needs it: JSON, gzipped, in Base64. In that form no text
 * of the user's can be taken for markup.
 */
record Part(String name, String packed) {
  /** The default level would take twice as long, to save a twentieth. */
  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, 1 << 14);
      def.setLevel(4);
    }
  }

  static Part of(String name, Object value) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new QuickGzip(bytes)) {
      out.write(JSON.std.asBytes(value));
    }
    // The template would escape the padding, and a script element has no escapes.
    return new Part(name, Base64.getEncoder().withoutPadding().encodeToString(bytes.toByteArray()));
  }
}
