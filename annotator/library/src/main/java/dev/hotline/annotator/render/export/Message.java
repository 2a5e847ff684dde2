package dev.hotline.annotator.render.export;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import java.io.IOException;

/**
 * The fields of a protocol buffer, written by number, so that the build needs no {@code protoc}.
 */
@FunctionalInterface
interface Message {
  void writeTo(CodedOutputStream out) throws IOException;

  /** Writes this message as a field of another. */
  default void writeAs(int field, CodedOutputStream outer) throws IOException {
    ByteString.Output bytes = ByteString.newOutput();
    CodedOutputStream out = CodedOutputStream.newInstance(bytes, 128);
    writeTo(out);
    out.flush();
    outer.writeBytes(field, bytes.toByteString());
  }

  /** The body of a packed repeated field. */
  static Message packed(long... numbers) {
    return out -> {
      for (long number : numbers) {
        out.writeInt64NoTag(number);
      }
    };
  }

  /** A message whose fields from 1 on are these numbers. */
  static Message of(long... numbers) {
    return out -> {
      for (int i = 0; i < numbers.length; i++) {
        if (numbers[i] != 0) {
          out.writeInt64(i + 1, numbers[i]);
        }
      }
    };
  }
}
