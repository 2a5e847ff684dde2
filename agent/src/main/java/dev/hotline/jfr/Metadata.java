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

  @Nullable JfrType named(String typeName) {
    return byName.get(typeName);
  }

  long idOf(String typeName) {
    JfrType type = byName.get(typeName);
    return type == null ? UNDECLARED : type.id();
  }

  boolean hasField(String typeName, String field) {
    JfrType type = byName.get(typeName);
    return type != null && type.indexOf(field) < type.size();
  }

  private void readElement(Cursor in, @Nullable JfrType parent, int nesting) {
    if (nesting == MAX_NESTING) {
      throw new IllegalArgumentException("the metadata nests too deeply");
    }
    String element = strings[in.whole()];
    JfrType type = null;
    if (element.equals("class")) {
      Map<String, String> given = readAttributes(in);
      String name = presentName(given.getOrDefault("name", ""));
      type = new JfrType(Long.parseLong(given.getOrDefault("id", "")), name);
      if (ids.id(type.id(), 0) == types.size()) {
        types.add(type);
        byName.put(name, type);
      }
    } else if (element.equals("field") && parent != null) {
      Map<String, String> given = readAttributes(in);
      parent.add(
          new JfrType.Field(
              given.getOrDefault("name", ""),
              Long.parseLong(given.getOrDefault("class", "")),
              "true".equals(given.get("constantPool")),
              !given.getOrDefault("dimension", "0").equals("0")));
    } else {
      in.skipNumbers(2L * in.count());
    }
    for (int children = in.count(); children > 0; children--) {
      readElement(in, type, nesting + 1);
    }
  }

  /** JDK 9 and 10 have the same types in other packages. */
  private static String presentName(String name) {
    if (name.startsWith("com.oracle.jdk.")) {
      return name.substring("com.oracle.".length());
    }
    return name.startsWith("com.oracle.jfr.types.")
        ? "jdk" + name.substring("com.oracle.jfr".length())
        : name;
  }

  private Map<String, String> readAttributes(Cursor in) {
    Map<String, String> attributes = new OwnMap<>();
    for (int left = in.count(); left > 0; left--) {
      attributes.put(strings[in.whole()], strings[in.whole()]);
    }
    return attributes;
  }
}
