package dev.hotline.agent.code;

import dev.hotline.format.ClassFileReader;
import dev.hotline.format.Method;
import dev.hotline.format.OwnMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the classes that may have gone into hot code and left no debug record: those of small
 * methods that were inlined, and those that declare the constants.
 */
final class References implements ClassFileReader.Uses {
  private static final int DEPTH = 3;
  private static final int MAX_CLASSES = 200;

  private final LoadedClasses loaded;
  private final Set<String> classes = OwnMap.set();
  private final Set<String> named = OwnMap.set();
  private final Set<Method> seen = OwnMap.set();
  private Map<String, Set<Method>> pending = new OwnMap<>();

  private References(LoadedClasses loaded) {
    this.loaded = loaded;
  }

  static Set<String> of(Collection<Method> methods, LoadedClasses loaded) {
    References references = new References(loaded);
    methods.forEach(references::follow);
    for (int depth = 0; depth < DEPTH && references.classes.size() < MAX_CLASSES; depth++) {
      Map<String, Set<Method>> level = references.pending;
      references.pending = new OwnMap<>();
      level.forEach(references::scan);
    }
    return references.classes;
  }

  private void follow(Method method) {
    if (seen.add(method)) {
      pending.computeIfAbsent(method.className(), name -> OwnMap.set()).add(method);
    }
  }

  /** A field or a method may be declared by any supertype of the class that the bytecode names. */
  private void add(String className) {
    if (!named.add(className)) {
      return;
    }
    List<Class<?>> types = new ArrayList<>(loaded.named(className));
    while (!types.isEmpty()) {
      Class<?> type = types.remove(types.size() - 1);
      if (classes.add(type.getName())) {
        types.addAll(List.of(type.getInterfaces()));
        if (type.getSuperclass() != null) {
          types.add(type.getSuperclass());
        }
      }
    }
  }

  private void scan(String className, Set<Method> methods) {
    for (Class<?> type : loaded.named(className)) {
      try {
        ClassFileReader file = new ClassFileReader(loaded.keepFileOf(type));
        for (Method method : methods) {
          file.findUses(method, this);
        }
      } catch (RuntimeException e) {
        // It has no class file, or a damaged one, so there is nothing to follow.
      }
    }
  }

  @Override
  public void readsStatic(String className) {
    add(className);
  }

  @Override
  public void calls(Method callee) {
    add(callee.className());
    follow(callee);
  }
}
