package dev.hotline.jfr;

import dev.hotline.util.OwnMap;
import dev.hotline.util.PairIds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The types of a chunk. It declares them in a tree of elements with attributes, as XML would. */
final class Metadata {
  /** The id of a type that the chunk does not declare. */
  static final long UNDECLARED = -1;

  // The root, the metadata, a class, a field and an annotation.
  private static final int MAX_NESTING = 16;

  private final String[] strings;
  private final PairIds ids = new PairIds();
  private final List<JfrType> types = new ArrayList<>();
  private final Map<String, JfrType> byName = new OwnMap<>();

  /** Reads the event that begins at the cursor. */
  Metadata(Cursor in) {
    in.skipNumbers(5); // Its size, type, time, duration and id.
    this.strings = new String[in.count()];
    for (int i = 0; i < strings.length; i++) {
      strings[i] = in.string();
    }
    readElement(in, null, 0);
    for (JfrType type : types) {
      type.link(this);
    }
  }

  @Nullable JfrType withId(long id) {
    int index = ids.find(id, 0);
    return index == PairIds.NONE ? null : types.get(index);
  }

  long idOf(String typeName) {
    JfrType type = byName.get(typeName);
    return type == null ? UNDECLARED : type.id();
  }

  boolean hasField(String typeName, String field) {
    JfrType type = byName.get(typeName);
    return type != null && type.hasField(field);
  }

  private void readElement(Cursor in, @Nullable JfrType parent, int nesting) {
    if (nesting == MAX_NESTING) {
      throw new IllegalArgumentException("the metadata nests too deeply");
    }
    String element = strings[in.whole()];
    JfrType type = null;
    if (element.equals("class")) {
      Attributes given = new Attributes(in);
      type = new JfrType(Long.parseLong(given.id), given.name);
      if (ids.id(type.id(), 0) == types.size()) {
        types.add(type);
        byName.put(given.name, type);
      }
    } else if (element.equals("field") && parent != null) {
      Attributes given = new Attributes(in);
      parent.add(
          new JfrType.Field(given.name, Long.parseLong(given.type), given.pooled, given.array));
    } else {
      in.skipNumbers(2L * in.count());
    }
    for (int children = in.count(); children > 0; children--) {
      readElement(in, type, nesting + 1);
    }
  }

  /** Those of a class or a field that say how its values are laid out. */
  private final class Attributes {
    private String name = "";
    private String id = "";
    private String type = "";
    private boolean pooled;
    private boolean array;

    Attributes(Cursor in) {
      for (int left = in.count(); left > 0; left--) {
        String key = strings[in.whole()];
        String value = strings[in.whole()];
        switch (key) {
          case "name":
            name = value;
            break;
          case "id":
            id = value;
            break;
          case "class":
            type = value;
            break;
          case "constantPool":
            pooled = value.equals("true");
            break;
          case "dimension":
            array = !value.equals("0");
            break;
          default:
            break;
        }
      }
    }
  }
}
