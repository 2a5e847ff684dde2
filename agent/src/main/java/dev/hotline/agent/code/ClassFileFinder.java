package dev.hotline.agent.code;

import dev.hotline.util.OwnMap;
import java.io.Closeable;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleReader;
import java.lang.module.ResolvedModule;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.security.CodeSource;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * Reads class files from where their classes came. Retransforming a class to read it would discard
 * its compiled code, and its loader would first search the JDK and then every jar in turn.
 */
public final class ClassFileFinder implements Closeable {
  private final Map<String, Optional<JarFile>> jars = new OwnMap<>();

  static String originOf(Class<?> type) {
    URL location = locationOf(type);
    if (location != null) {
      // A URL may carry a password.
      String url = location.toString();
      return url.contains("@") ? url.replaceFirst("//[^/]*@", "//") : url;
    }
    return type.getModule().getLayer() == ModuleLayer.boot()
        ? "jrt:/" + type.getModule().getName()
        : "";
  }

  private static @Nullable URL locationOf(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    return source == null ? null : source.getLocation();
  }

  /** The class file, or no bytes. */
  public byte[] read(Class<?> type) {
    URL location = locationOf(type);
    String url = location == null ? "" : location.toString();
    String name = type.getName().replace('.', '/');
    // The agent opens no socket, and a hidden class has no file.
    if (url.contains("http:")
        || url.contains("https:")
        || url.contains("ftp:")
        || type.getName().contains("/")) {
      return new byte[0];
    }
    try {
      byte[] bytes =
          originOf(type).startsWith("jrt:")
              ? readIn(type.getModule(), name + ".class")
              : location == null ? null : readAt(location, url, name + ".class");
      if (bytes != null) {
        return bytes;
      }
    } catch (IOException | URISyntaxException | RuntimeException | LinkageError e) {
      // The loader may know better.
    }
    try (InputStream in = type.getResourceAsStream("/" + name + ".class")) {
      return in == null ? new byte[0] : in.readAllBytes();
    } catch (IOException | RuntimeException | LinkageError e) {
      return new byte[0]; // The loader is the application's code, and may be closed by now.
    }
  }

  /**
   * As a stream, the JDK would link a lambda for it, which takes a short program a tenth longer.
   */
  private static byte @Nullable [] readIn(Module module, String resource) throws IOException {
    ResolvedModule found =
        ModuleLayer.boot().configuration().findModule(module.getName()).orElseThrow();
    try (ModuleReader reader = found.reference().open()) {
      ByteBuffer file = reader.read(resource).orElse(null);
      if (file == null) {
        return null;
      }
      byte[] bytes = new byte[file.remaining()];
      file.get(bytes);
      reader.release(file);
      return bytes;
    }
  }

  private byte @Nullable [] readAt(URL location, String url, String resource)
      throws IOException, URISyntaxException {
    if (url.startsWith("jar:") && url.endsWith("!/") && url.indexOf('!') < url.length() - 2) {
      // A jar within a jar, which only its own handler can open.
      URLConnection entry = new URL(location, resource).openConnection();
      try (InputStream in = entry.getInputStream()) {
        return readAll(in, entry.getContentLength());
      }
    } else if (!url.startsWith("file:")) {
      return null;
    } else if (url.endsWith("/")) {
      try (InputStream in = new FileInputStream(new File(new File(location.toURI()), resource))) {
        return readAll(in, in.available());
      }
    }
    JarFile jar = jarAt(location, url);
    ZipEntry entry = jar == null ? null : jar.getEntry(resource);
    try (InputStream in = jar == null || entry == null ? null : jar.getInputStream(entry)) {
      return in == null ? null : readAll(in, in.available());
    }
  }

  /** Reading to the end would leave several times the file's size as garbage. */
  private static byte @Nullable [] readAll(InputStream in, int expected) throws IOException {
    byte[] bytes = new byte[expected];
    return in.readNBytes(bytes, 0, expected) == expected && in.read() < 0 ? bytes : null;
  }

  private @Nullable JarFile jarAt(URL location, String url) throws IOException, URISyntaxException {
    if (!jars.containsKey(url)) {
      jars.put(url, Optional.empty()); // It may be a launched source file.
      File file = new File(location.toURI());
      jars.put(
          url, Optional.of(new JarFile(file, false, ZipFile.OPEN_READ, JarFile.runtimeVersion())));
    }
    return jars.getOrDefault(url, Optional.empty()).orElse(null);
  }

  @Override
  public void close() {
    for (Optional<JarFile> jar : jars.values()) {
      try {
        if (jar.isPresent()) {
          jar.get().close();
        }
      } catch (IOException e) {
        // It was only read.
      }
    }
    jars.clear();
  }
}
