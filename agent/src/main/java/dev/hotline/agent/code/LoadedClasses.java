package dev.hotline.agent.code;

import java.io.IOException;
import java.io.InputStream;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The classes that were loaded at one moment. Do not keep it, or none of them can be unloaded. */
public final class LoadedClasses {
  private final Map<String, List<Class<?>>> byName = new HashMap<>();
  private final Map<Class<?>, byte[]> files = new HashMap<>();

  public LoadedClasses(Class<?>[] classes) {
    for (Class<?> type : classes) {
      byName.computeIfAbsent(type.getName(), name -> new ArrayList<>(1)).add(type);
    }
  }

  /** One name may stand for several classes, from different loaders. */
  public List<Class<?>> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  /** The classes that extend or implement a type, and can have instances. */
  public List<Class<?>> implementing(Class<?> type) {
    List<Class<?>> found = new ArrayList<>();
    for (List<Class<?>> classes : byName.values()) {
      for (Class<?> other : classes) {
        if (other != type && !other.isInterface() && type.isAssignableFrom(other)) {
          found.add(other);
        }
      }
    }
    return found;
  }

  static String originOf(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    if (source != null && source.getLocation() != null) {
      // A URL may carry a password.
      String url = source.getLocation().toString();
      return url.contains("@") ? url.replaceFirst("//[^/]*@", "//") : url;
    }
    return type.getModule().getLayer() == ModuleLayer.boot()
        ? "jrt:/" + type.getModule().getName()
        : "";
  }

  /** The class file, or no bytes. It is kept for the next caller. */
  byte[] keepFileOf(Class<?> type) {
    return files.computeIfAbsent(type, LoadedClasses::read);
  }

  /** The class file, or no bytes. */
  public byte[] fileOf(Class<?> type) {
    byte[] kept = files.remove(type);
    return kept == null ? read(type) : kept;
  }

  /** Asks the loader, since retransforming a class to read it would discard its compiled code. */
  private static byte[] read(Class<?> type) {
    String origin = originOf(type);
    if (origin.contains("http:") || origin.contains("https:") || origin.contains("ftp:")) {
      return new byte[0]; // The agent opens no socket.
    }
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return in == null ? new byte[0] : in.readAllBytes();
    } catch (IOException | RuntimeException | LinkageError e) {
      return new byte[0]; // The loader is the application's code, and may be closed by now.
    }
  }
}
