package dev.hotline.annotator.render.listing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.util.Printable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** The comment blocks of a listing. */
final class Comments {
  private Comments() {}

  static void writeBlock(List<String> lines, OutputStream out) throws IOException {
    StringBuilder block = new StringBuilder("/* \n");
    for (String line : lines) {
      block.append(" * ").append(safe(line)).append('\n');
    }
    out.write(block.append(" */\n").toString().getBytes(UTF_8));
  }

  /** Text that cannot end the comment or the line that it stands in. */
  static String safe(String text) {
    return Printable.of(text).replace("*/", "*\\/");
  }
}
