package dev.hotline.agent;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.security.ProtectionDomain;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Loads the rest of the agent straight from its jar. The program's loader would first open and
 * search the whole class path, could find another Hotline there, and would share with the program
 * whatever the JDK opens to us.
 */
final class AgentLoader extends ClassLoader implements Closeable {
  static {
    registerAsParallelCapable();
  }

  private final ProtectionDomain domain = AgentLoader.class.getProtectionDomain();
  private volatile @Nullable ZipFile opened;

  AgentLoader() {
    super("hotline", null);
  }

  /** Reads from this jar until it is closed. Each attach brings an equal one. */
  synchronized void open(String path) throws IOException {
    if (opened == null) {
      opened = new ZipFile(path);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    ZipFile jar = opened;
    opened = null;
    if (jar != null) {
      jar.close();
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    try (InputStream in = read(name.replace('.', '/') + ".class")) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      byte[] bytes = in.readAllBytes();
      return defineClass(name, bytes, 0, bytes.length, domain);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    try {
      return read(name);
    } catch (IOException e) {
      return null;
    }
  }

  /** The build has put Byte Buddy's classes into a zip for each outermost class. */
  private @Nullable InputStream read(String name) throws IOException {
    ZipFile jar = opened;
    if (jar == null) {
      return null;
    }
    ZipEntry entry = jar.getEntry(name);
    if (entry != null) {
      return jar.getInputStream(entry);
    }
    int end = name.contains("$") ? name.indexOf('$') : name.indexOf('.');
    ZipEntry bundle = end < 0 ? null : jar.getEntry(name.substring(0, end) + ".zip");
    if (bundle == null) {
      return null;
    }
    ZipInputStream in = new ZipInputStream(new BufferedInputStream(jar.getInputStream(bundle)));
    for (entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
      if (entry.getName().equals(name)) {
        return in;
      }
    }
    in.close();
    return null;
  }
}
