package dev.hotline.annotator.bytecode;

import dev.hotline.format.ClassBytes;
import dev.hotline.stack.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.tree.FieldInsnNode;

/** The class files of one recording, each parsed when it is first needed. */
public final class ClassRepository {
  private final Map<String, List<ClassBytes>> files;
  private final Map<String, List<ClassFile>> parsed = new HashMap<>();

  private final Map<String, List<ClassFile>> ancestries = new HashMap<>();
  private final Map<Method, Optional<Method>> resolved = new HashMap<>();
  private final Map<String, Set<String>> supertypes = new HashMap<>();
  private final Map<String, List<String>> nests = new HashMap<>();

  public ClassRepository(Map<String, List<ClassBytes>> files) {
    this.files = files;
  }

  /** Whether a class is stored, so that a method with no flow is one that did not match. */
  public boolean has(String className) {
    return files.containsKey(className);
  }

  /** The method in each stored version of its class. */
  public List<MethodCode> versionsOf(Method method) {
    List<MethodCode> versions = new ArrayList<>();
    for (ClassFile file : classesNamed(method.className())) {
      file.code(method).ifPresent(versions::add);
    }
    return versions;
  }

  private List<ClassFile> classesNamed(String name) {
    return parsed.computeIfAbsent(
        name,
        n ->
            files.getOrDefault(n, List.of()).stream()
                .map(ClassFile::parse)
                .flatMap(Optional::stream)
                .toList());
  }

  /** A class and those of its supertypes that are stored, its superclasses before any interface. */
  private List<ClassFile> ancestry(String className) {
    return ancestries.computeIfAbsent(className, this::findAncestry);
  }

  private List<ClassFile> findAncestry(String className) {
    List<ClassFile> found = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (Deque<String> pending = new ArrayDeque<>(List.of(className)); !pending.isEmpty(); ) {
      String name = pending.remove();
      if (seen.add(name) && !classesNamed(name).isEmpty()) {
        found.add(classesNamed(name).get(0));
        ClassFile file = classesNamed(name).get(0);
        pending.addAll(file.supertypes());
        file.superName().ifPresent(pending::addFirst);
      }
    }
    return found;
  }

  /** The first stored version of a class. */
  public Optional<ClassFile> find(String className) {
    return classesNamed(className).stream().findFirst();
  }

  /** The class that declares the field that a bytecode names. */
  public Optional<ClassFile> declaring(FieldInsnNode field) {
    for (ClassFile file : ancestry(field.owner.replace('/', '.'))) {
      if (file.accessOf(field.name).isPresent()) {
        return Optional.of(file);
      }
    }
    return Optional.empty();
  }

  /** The method with code that a call names, or inherits. */
  public Optional<Method> resolve(Method named) {
    return resolved.computeIfAbsent(named, this::inherited);
  }

  private Optional<Method> inherited(Method named) {
    return ancestry(named.className()).stream()
        .filter(file -> file.hasCode(named.name(), named.descriptor()))
        .map(file -> new Method(file.name(), named.name(), named.descriptor()))
        .findFirst();
  }

  /** The methods with which some classes would answer a virtual call. */
  public List<Method> implementations(Method named, List<String> classNames) {
    List<Method> found = new ArrayList<>();
    for (String name : classNames) {
      if (supertypes.computeIfAbsent(name, this::supertypesOf).contains(named.className())) {
        resolve(new Method(name, named.name(), named.descriptor()))
            .filter(method -> !found.contains(method))
            .ifPresent(found::add);
      }
    }
    return found;
  }

  private Set<String> supertypesOf(String className) {
    Set<String> all = new HashSet<>();
    ancestry(className).forEach(file -> all.addAll(file.supertypes()));
    return all;
  }

  /** The stored classes that are nested with one, itself included. */
  public List<String> nestOf(String className) {
    if (nests.isEmpty()) {
      files.keySet().stream()
          .sorted()
          .forEach(
              name -> nests.computeIfAbsent(outermost(name), n -> new ArrayList<>()).add(name));
    }
    return nests.getOrDefault(outermost(className), List.of());
  }

  private static String outermost(String className) {
    int dollar = className.indexOf('$');
    return dollar < 0 ? className : className.substring(0, dollar);
  }
}
