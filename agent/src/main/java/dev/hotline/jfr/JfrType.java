package dev.hotline.jfr;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A type of event or of value, as a chunk declares it. */
final class JfrType {
  // The JDK's types nest two deep. More is a type that contains itself.
  private static final int MAX_NESTING = 8;
  private static final Map<String, Integer> WIDTHS =
      Map.of("boolean", 1, "byte", 1, "float", Float.BYTES, "double", Double.BYTES);
  private static final List<String> NUMBERS = List.of("char", "short", "int", "long");

  private enum Form {
    NUMBER,
    FIXED,
    STRING,
    STRUCT
  }

  private final long id;
  private final String name;
  private final Form form;
  private final int width;
  private final List<Field> fields = new ArrayList<>();
  private boolean onlyNumbers;

  JfrType(long id, String name) {
    this.id = id;
    this.name = name;
    this.width = WIDTHS.getOrDefault(name, 0);
    this.form =
        width > 0
            ? Form.FIXED
            : NUMBERS.contains(name)
                ? Form.NUMBER
                : name.equals("java.lang.String") ? Form.STRING : Form.STRUCT;
  }

  long id() {
    return id;
  }

  String name() {
    return name;
  }

  void add(Field field) {
    fields.add(field);
  }

  /** The place of a field among the others, or their number if it has none of that name. */
  int indexOf(String fieldName) {
    int index = 0;
    while (index < fields.size() && !fields.get(index).name.equals(fieldName)) {
      index++;
    }
    return index;
  }

  int size() {
    return fields.size();
  }

  /** Whether it has such a field, and that holds the ids of constants. */
  boolean isPooled(String fieldName) {
    int index = indexOf(fieldName);
    return index < fields.size() && fields.get(index).pooled;
  }

  /**
   * Reads one value's fields: a number, an id or a flag as it is, a float as its bits, and no
   * other.
   */
  void read(Cursor in, long[] values) {
    for (int i = 0; i < fields.size(); i++) {
      values[i] = onlyNumbers ? in.number() : read(fields.get(i), in);
    }
  }

  private static long read(Field field, Cursor in) {
    JfrType type = field.type;
    if (field.array
        || (!field.pooled
            && (type == null || type.form == Form.STRING || type.form == Form.STRUCT))) {
      skip(field, in, 0);
      return 0;
    }
    return field.pooled || type == null || type.form == Form.NUMBER
        ? in.number()
        : in.fixed(type.width);
  }

  /** Gives the fields their types, once all are declared. */
  void link(Metadata metadata) {
    onlyNumbers = !fields.isEmpty();
    for (Field field : fields) {
      JfrType type = metadata.withId(field.typeId);
      field.type = type;
      onlyNumbers &= !field.array && (field.pooled || (type != null && type.form == Form.NUMBER));
    }
  }

  /** Passes over one value. */
  void skip(Cursor in) {
    skip(in, 1, 0);
  }

  private void skip(Cursor in, int values, int nesting) {
    if (form == Form.NUMBER || onlyNumbers) {
      in.skipNumbers((long) values * Math.max(1, fields.size()));
      return;
    }
    for (int i = 0; i < values; i++) {
      if (form == Form.FIXED) {
        in.skipBytes(width);
      } else if (form == Form.STRING) {
        in.skipString();
      } else {
        skipFields(in, nesting);
      }
    }
  }

  private void skipFields(Cursor in, int nesting) {
    if (fields.isEmpty() || nesting == MAX_NESTING) {
      throw new IllegalArgumentException("a value is of a type that cannot have one");
    }
    for (int i = 0; i < fields.size(); i++) {
      skip(fields.get(i), in, nesting);
    }
  }

  private static void skip(Field field, Cursor in, int nesting) {
    int values = field.array ? in.count() : 1;
    if (field.pooled) {
      in.skipNumbers(values);
    } else if (field.type != null) {
      field.type.skip(in, values, nesting + 1);
    } else {
      throw new IllegalArgumentException("a field is of an unknown type");
    }
  }

  static final class Field {
    private final String name;
    private final long typeId;
    private final boolean pooled;
    private final boolean array;
    private @Nullable JfrType type;

    /**
     * Declares a field.
     *
     * @param pooled whether it holds the id of a constant, and not the value itself
     */
    Field(String name, long typeId, boolean pooled, boolean array) {
      this.name = name;
      this.typeId = typeId;
      this.pooled = pooled;
      this.array = array;
    }
  }
}
