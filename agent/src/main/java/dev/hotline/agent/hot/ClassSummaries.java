package dev.hotline.agent.hot;

import dev.hotline.agent.code.ClassFileFinder;
import dev.hotline.agent.code.LoadedClasses;
import dev.hotline.agent.host.ClassAccess;
import dev.hotline.stack.Method;
import dev.hotline.util.OwnMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The summaries of the classes that are loaded now. Do not keep it, or none can be unloaded. */
final class ClassSummaries implements AutoCloseable {
  private static final int CALL_DEPTH = 2;
  private static final int MAX_CALLEES = 64;

  // The JIT inlines no more receivers of one call than this.
  private static final int MAX_RECEIVERS = 2;

  private final LoadedClasses loaded;
  private final ClassFileFinder sources = new ClassFileFinder();
  private final Map<Class<?>, ClassSummary> summaries = new OwnMap<>();

  ClassSummaries(ClassAccess access) {
    this.loaded = new LoadedClasses(access.loadedClasses());
  }

  List<Class<?>> named(String className) {
    return loaded.named(className);
  }

  ClassSummary of(Class<?> type) {
    return summaries.computeIfAbsent(type, t -> ClassSummary.of(t.getName(), sources.read(t)));
  }

  /** The classes whose methods may be inlined into these, nearest first. */
  Set<String> calledBy(Collection<Method> methods) {
    Set<Method> found = OwnMap.set();
    Collection<Method> callers = methods;
    for (int depth = 0; depth < CALL_DEPTH; depth++) {
      for (Method caller : callers) {
        for (Class<?> type : named(caller.className())) {
          for (Method callee : of(type).calleesOf(caller)) {
            if (found.size() < MAX_CALLEES) {
              addBodies(callee, found);
            }
          }
        }
      }
      callers = new ArrayList<>(found);
    }
    Set<String> classes = OwnMap.set();
    found.forEach(method -> classes.add(method.className()));
    return classes;
  }

  private void addBodies(Method callee, Set<Method> found) {
    for (Class<?> owner : named(callee.className())) {
      if (!addBody(owner, callee, found)) {
        List<Class<?>> receivers = loaded.implementing(owner);
        if (receivers.size() <= MAX_RECEIVERS) {
          receivers.forEach(receiver -> addBody(receiver, callee, found));
        }
      }
    }
  }

  private boolean addBody(Class<?> receiver, Method callee, Set<Method> found) {
    for (Class<?> type = receiver; type != null; type = type.getSuperclass()) {
      Method body = new Method(type.getName(), callee.name(), callee.descriptor());
      if (of(type).hasCodeFor(body)) {
        found.add(body);
        return true;
      }
    }
    return false;
  }

  @Override
  public void close() {
    sources.close();
  }
}
