package dev.hotline.jfr;

import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import one.jfr.JfrClass;
import one.jfr.JfrReader;

/**
 * Visits a chunk's events by type. {@link JfrReader}'s own loop will not do: it gives execution,
 * native and wall samples one class, and drops the event to which a setting belongs.
 */
final class Events {
  private static final List<String> COMMON_FIELDS =
      List.of("startTime", "duration", "eventThread", "stackTrace");

  private final ByteBuffer chunk;
  private final JfrReader reader;
  private final int[] types;
  private final int[] bodies;

  Events(ByteBuffer chunk, JfrReader reader) {
    this.chunk = chunk;
    this.reader = reader;
    int[] typeOf = new int[1024];
    int[] bodyOf = new int[typeOf.length];
    int count = 0;
    for (int start = JfrFile.HEADER_BYTES; start < chunk.limit(); count++) {
      chunk.position(start);
      int size = reader.getVarint();
      if (size <= 0 || size > chunk.limit() - start) {
        throw new IllegalArgumentException("an event runs past the end of its chunk");
      }
      if (count == typeOf.length) {
        typeOf = Arrays.copyOf(typeOf, 2 * count);
        bodyOf = Arrays.copyOf(bodyOf, 2 * count);
      }
      typeOf[count] = reader.getVarint();
      bodyOf[count] = chunk.position();
      start += size;
    }
    this.types = Arrays.copyOf(typeOf, count);
    this.bodies = Arrays.copyOf(bodyOf, count);
  }

  /** The id of an event type, or -1 if the chunk does not declare it. */
  int idOf(String typeName) {
    JfrClass type = reader.typesByName.get(typeName);
    if (type == null) {
      return -1;
    }
    try {
      Field id = JfrClass.class.getDeclaredField("id");
      id.setAccessible(true);
      return id.getInt(type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the bundled JFR reader has no type ids", e);
    }
  }

  boolean has(String typeName) {
    int id = idOf(typeName);
    for (int type : types) {
      if (type == id) {
        return true;
      }
    }
    return false;
  }

  boolean hasField(String typeName, String field) {
    JfrClass type = reader.typesByName.get(typeName);
    return type != null && type.field(field) != null;
  }

  /** The settings of an event type, by name. */
  Map<String, String> settingsOf(String typeName) {
    int id = idOf(typeName);
    Map<String, String> settings = new HashMap<>();
    forEachBody(
        "jdk.ActiveSetting",
        () -> {
          if (reader.getVarlong() == id) {
            settings.put(string(), string());
          }
        });
    return settings;
  }

  /** The string at the reader's position, which is empty for null. */
  String string() {
    return Objects.requireNonNullElse(reader.getString(), "");
  }

  /** Runs {@code read} for each event of a type, with the reader at the event's first field. */
  void forEach(String typeName, Runnable read) {
    int id = idOf(typeName);
    for (int i = 0; i < types.length; i++) {
      if (types[i] == id) {
        chunk.position(bodies[i]);
        read.run();
      }
    }
  }

  /** The same, with the reader past the common fields, of which each writer has its own choice. */
  void forEachBody(String typeName, Runnable read) {
    JfrClass type = reader.typesByName.get(typeName);
    forEach(
        typeName,
        () -> {
          for (String field : COMMON_FIELDS) {
            if (type != null && type.field(field) != null) {
              reader.getVarlong();
            }
          }
          read.run();
        });
  }
}
