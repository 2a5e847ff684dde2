package dev.hotline.cli.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Reads a JVM's performance counters as text, which tell about it without its being asked. The
 * JDK's own reader is not exported.
 */
final class PerfData {
  /** The JVM cuts a string at this length. */
  static final int LONGEST_STRING = 1024;

  private static final int MAGIC = 0xCAFEC0C0;
  private static final int MAX_BYTES = 2 << 20;

  // Offsets in the header, and then in an entry.
  private static final int BYTE_ORDER = 4;
  private static final int FIRST_ENTRY = 24;
  private static final int ENTRIES = 28;
  private static final int NAME = 4;
  private static final int TYPE = 12;
  private static final int DATA = 16;

  private PerfData() {}

  /** By name. There is none where the file is gone, unfinished or no such file at all. */
  static Map<String, String> read(Path file) {
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      return Map.of();
    }
    try (InputStream in = Files.newInputStream(file)) {
      return parse(ByteBuffer.wrap(in.readNBytes(MAX_BYTES)));
    } catch (IOException | IndexOutOfBoundsException e) {
      return Map.of();
    }
  }

  private static Map<String, String> parse(ByteBuffer bytes) {
    Map<String, String> strings = new HashMap<>();
    if (bytes.getInt(0) == MAGIC) {
      bytes.order(bytes.get(BYTE_ORDER) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
      int entry = bytes.getInt(FIRST_ENTRY);
      for (int left = bytes.getInt(ENTRIES); left > 0 && bytes.getInt(entry) > 0; left--) {
        int data = entry + bytes.getInt(entry + DATA);
        strings.put(
            stringAt(bytes, entry + bytes.getInt(entry + NAME)),
            bytes.get(entry + TYPE) == 'J'
                ? Long.toString(bytes.getLong(data))
                : stringAt(bytes, data));
        entry += bytes.getInt(entry);
      }
    }
    return strings;
  }

  private static String stringAt(ByteBuffer bytes, int start) {
    int end = start;
    while (bytes.get(end) != 0) {
      end++;
    }
    return UTF_8.decode(bytes.slice(start, end - start)).toString();
  }
}
