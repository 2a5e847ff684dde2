package dev.hotline.util;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The agent's map, in the order in which its keys first came. It takes no null, and holds on to a
 * key that is removed until it is cleared.
 *
 * <p>The JIT has one profile of {@code HashMap} for all its callers, so our keys and sizes would
 * leave a program's own maps slower for good.
 */
public final class OwnMap<K, V> extends AbstractMap<K, V> {
  private Numbering<K> keys = new Numbering<>();
  // By the key's id, with null for one that has been removed.
  private final List<@Nullable V> values = new ArrayList<>();
  private int size;

  public static <T> Set<T> set() {
    return Collections.newSetFromMap(new OwnMap<>());
  }

  public static <T> Set<T> set(Collection<? extends T> members) {
    Set<T> set = set();
    set.addAll(members);
    return set;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean containsKey(Object key) {
    return get(key) != null;
  }

  @Override
  public @Nullable V get(Object key) {
    int id = keys.find(key);
    return id == PairIds.NONE ? null : values.get(id);
  }

  @Override
  public @Nullable V put(K key, V value) {
    // First, so that a full heap leaves no key without its place.
    if (values.size() == keys.size()) {
      values.add(null);
    }
    V before = values.set(keys.id(key), value);
    size += before == null ? 1 : 0;
    return before;
  }

  @Override
  public @Nullable V remove(Object key) {
    int id = keys.find(key);
    V before = id == PairIds.NONE ? null : values.set(id, null);
    size -= before == null ? 0 : 1;
    return before;
  }

  @Override
  public void clear() {
    keys = new Numbering<>();
    values.clear();
    size = 0;
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public int size() {
        return size;
      }

      @Override
      public Iterator<Entry<K, V>> iterator() {
        return new Entries();
      }
    };
  }

  private final class Entries implements Iterator<Entry<K, V>> {
    private int coming;
    private int given = PairIds.NONE;

    @Override
    public boolean hasNext() {
      while (coming < keys.size() && values.get(coming) == null) {
        coming++;
      }
      return coming < keys.size();
    }

    @Override
    public Entry<K, V> next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      given = coming++;
      return new SimpleImmutableEntry<>(keys.get(given), Objects.requireNonNull(values.get(given)));
    }

    @Override
    public void remove() {
      OwnMap.this.remove(keys.get(given));
    }
  }
}
