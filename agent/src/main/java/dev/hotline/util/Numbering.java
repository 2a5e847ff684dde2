package dev.hotline.util;

import java.util.Map;
import java.util.Set;

/** Numbers distinct values in the order in which they come. */
public final class Numbering<T> {
  private final Map<T, Integer> ids = new OwnMap<>();

  public int id(T value) {
    Integer id = ids.get(value);
    if (id == null) {
      id = ids.size();
      ids.put(value, id);
    }
    return id;
  }

  public Set<T> values() {
    return ids.keySet();
  }
}
