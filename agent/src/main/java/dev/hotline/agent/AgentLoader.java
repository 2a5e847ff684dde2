package dev.hotline.agent;

import java.io.BufferedInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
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
final class AgentLoader extends ClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final ProtectionDomain domain = AgentLoader.class.getProtectionDomain();
  // Never closed, since an attach removes the file and the next attach may need more classes.
  private final ZipFile jar;

  /** Its type keeps the verifier of {@link Agent} from loading this class, as JDK 8 cannot. */
  static ClassLoader open() throws IOException, URISyntaxException {
    return new AgentLoader();
  }

  private AgentLoader() throws IOException, URISyntaxException {
    super("hotline", null);
    this.jar = new ZipFile(new File(domain.getCodeSource().getLocation().toURI()));
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    try (InputStream in = open(name.replace('.', '/') + ".class")) {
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
      return open(name);
    } catch (IOException e) {
      return null;
    }
  }

  /** The build has put Byte Buddy's classes into a zip for each outermost class. */
  private @Nullable InputStream open(String name) throws IOException {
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
