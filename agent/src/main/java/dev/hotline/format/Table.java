package dev.hotline.format;

import java.util.Map;
import java.util.Set;

/** Numbers distinct values in the order in which they come. */
final class Table<T> {
  private final Map<T, Integer> ids = new OwnMap<>();

  int id(T value) {
    Integer id = ids.get(value);
    if (id == null) {
      id = ids.size();
      ids.put(value, id);
    }
    return id;
  }

  Set<T> values() {
    return ids.keySet();
  }
}
