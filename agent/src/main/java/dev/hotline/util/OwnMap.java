package dev.hotline.util;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The agent's map, in the order of insertion. The JIT has one profile of {@code HashMap} for all
 * its callers, so our keys and sizes would leave a program's own maps slower for good.
 */
public final class OwnMap<K, V> extends AbstractMap<K, V> {
  private @Nullable Node<K, V>[] chains = chains(8);
  private @Nullable Node<K, V> first;
  private @Nullable Node<K, V> last;
  private int size;

  public static <T> Set<T> set() {
    return Collections.newSetFromMap(new OwnMap<>());
  }

  public static <T> Set<T> set(Collection<? extends T> members) {
    Set<T> set = set();
    set.addAll(members);
    return set;
  }

  @SuppressWarnings("unchecked")
  private static <K, V> @Nullable Node<K, V>[] chains(int count) {
    return (Node<K, V>[]) new Node<?, ?>[count];
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean containsKey(Object key) {
    return find(key) != null;
  }

  @Override
  public @Nullable V get(Object key) {
    Node<K, V> node = find(key);
    return node == null ? null : node.getValue();
  }

  @Override
  public @Nullable V put(K key, V value) {
    Node<K, V> known = find(key);
    if (known != null) {
      return known.setValue(value);
    }
    if (++size > chains.length) {
      chains = chains(4 * chains.length);
      for (Node<K, V> node = first; node != null; node = node.after) {
        chain(node);
      }
    }
    Node<K, V> node = new Node<>(key, value);
    chain(node);
    link(last, node);
    link(node, null);
    return null;
  }

  @Override
  public @Nullable V remove(Object key) {
    Node<K, V> gone = find(key);
    if (gone == null) {
      return null;
    }
    int at = gone.hash & (chains.length - 1);
    Node<K, V> node = chains[at];
    chains[at] = null;
    while (node != null) {
      Node<K, V> next = node.next;
      if (!key.equals(node.getKey())) {
        chain(node);
      }
      node = next;
    }
    link(gone.before, gone.after);
    size--;
    return gone.getValue();
  }

  private @Nullable Node<K, V> find(Object key) {
    int hash = hashOf(key);
    Node<K, V> node = chains[hash & (chains.length - 1)];
    while (node != null && (node.hash != hash || !key.equals(node.getKey()))) {
      node = node.next;
    }
    return node;
  }

  private static int hashOf(Object key) {
    return PairIds.hash(0, key.hashCode());
  }

  private void chain(Node<K, V> node) {
    int at = node.hash & (chains.length - 1);
    node.next = chains[at];
    chains[at] = node;
  }

  private void link(@Nullable Node<K, V> before, @Nullable Node<K, V> after) {
    if (before == null) {
      first = after;
    } else {
      before.after = after;
    }
    if (after == null) {
      last = before;
    } else {
      after.before = before;
    }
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
    private @Nullable Node<K, V> coming = first;
    private @Nullable Node<K, V> given;

    @Override
    public boolean hasNext() {
      return coming != null;
    }

    @Override
    public Entry<K, V> next() {
      Node<K, V> node = coming;
      if (node == null) {
        throw new NoSuchElementException();
      }
      given = node;
      coming = node.after;
      return node;
    }

    @Override
    public void remove() {
      if (given == null) {
        throw new IllegalStateException();
      }
      OwnMap.this.remove(given.getKey());
      given = null;
    }
  }

  private static final class Node<K, V> extends SimpleEntry<K, V> {
    private final int hash;
    private @Nullable Node<K, V> next;
    private @Nullable Node<K, V> before;
    private @Nullable Node<K, V> after;

    Node(K key, V value) {
      super(key, value);
      this.hash = hashOf(key);
    }
  }
}
