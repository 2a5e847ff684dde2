package dev.hotline.cli.system;

import static java.nio.charset.CodingErrorAction.REPLACE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;

/** Writes UTF-8 in another charset. A character may be split between two writes. */
final class Recoder extends FilterOutputStream {
  private final Charset charset;
  private final CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(REPLACE);
  private ByteBuffer left = ByteBuffer.allocate(0);

  Recoder(OutputStream out, Charset charset) {
    super(out);
    this.charset = charset;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    left = ByteBuffer.allocate(left.remaining() + length).put(left).put(bytes, offset, length);
    CharBuffer text = CharBuffer.allocate(left.capacity());
    decoder.decode(left.flip(), text, false);
    out.write(text.flip().toString().getBytes(charset));
  }
}
