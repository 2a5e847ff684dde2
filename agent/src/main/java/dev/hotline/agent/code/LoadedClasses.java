package dev.hotline.agent.code;

import java.util.ArrayList;
import java.util.List;

/** The classes that were loaded at one moment. Do not keep it, or none of them can be unloaded. */
public final class LoadedClasses {
  private final Class<?>[] classes;

  // Chains by the hash of the name, of indexes plus 1. It is built for each window, from what may
  // be a hundred thousand classes, so it makes no object for any.
  private final int[] firsts;
  private final int[] nexts;

  public LoadedClasses(Class<?>[] classes) {
    this.classes = classes;
    this.firsts = new int[2 * Integer.highestOneBit(classes.length + 1)];
    this.nexts = new int[classes.length];
    for (int i = classes.length - 1; i >= 0; i--) {
      int chain = chainOf(classes[i].getName());
      nexts[i] = firsts[chain];
      firsts[chain] = i + 1;
    }
  }

  private int chainOf(String name) {
    return name.hashCode() & (firsts.length - 1);
  }

  /** One name may stand for several classes, from different loaders. */
  public List<Class<?>> named(String sampled) {
    // A sample has a dot before the address of a hidden class.
    String name = sampled.replace(".0x", "/0x");
    List<Class<?>> found = new ArrayList<>();
    for (int link = firsts[chainOf(name)]; link != 0; link = nexts[link - 1]) {
      if (classes[link - 1].getName().equals(name)) {
        found.add(classes[link - 1]);
      }
    }
    return found;
  }

  /** The classes that extend or implement a type, and can have instances. */
  public List<Class<?>> implementing(Class<?> type) {
    List<Class<?>> found = new ArrayList<>();
    for (Class<?> other : classes) {
      if (other != type && !other.isInterface() && type.isAssignableFrom(other)) {
        found.add(other);
      }
    }
    return found;
  }
}
