package dev.hotline.cli.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.hotline.agent.host.BundledLibrary;
import dev.hotline.cli.system.OperatingSystem;
import dev.hotline.util.ExplainedException;
import dev.hotline.util.Failures;
import dev.hotline.util.Platform;
import dev.hotline.util.PrivateFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;

/**
 * Unpacks the agent's jar, which this program's own jar carries, and its native library to a path
 * that stays valid.
 */
public final class AgentJar {
  private static final String NAME = "hotline-agent.jar";
  private static final String LIBRARY = BundledLibrary.ownName(Platform.current());
  private static final String ENTRY = "dev/hotline/agent/Agent";

  private AgentJar() {}

  /**
   * The jar in the user's cache, or else in a directory of the user's among the temporary files.
   */
  public static Path unpack(Map<String, String> environment) throws IOException {
    byte[] jar = bytes();
    Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    String reason = "";
    for (Path directory :
        List.of(
            cacheOf(environment),
            temporary.resolve("hotline." + System.getProperty("user.name")))) {
      // In -javaagent an equals sign ends the path, and in a search path a colon does.
      if (directory.isAbsolute()
          && !directory.toString().matches("(?s).*[=" + File.pathSeparator + "].*")) {
        try {
          return unpack(jar, directory);
        } catch (IOException e) {
          reason = ": " + Failures.describe(e);
        }
      }
    }
    throw new ExplainedException(
        "cannot unpack the agent" + reason + "; set XDG_CACHE_HOME to a writable directory");
  }

  /** Hotline's directory in the user's cache, which may not exist. */
  public static Path cacheOf(Map<String, String> environment) {
    String named = environment.getOrDefault("XDG_CACHE_HOME", "");
    Path cache = named.isEmpty() ? OperatingSystem.current().cache(environment) : Path.of(named);
    return cache.resolve("hotline");
  }

  static byte[] bytes() throws IOException {
    try (InputStream in = AgentJar.class.getResourceAsStream(NAME)) {
      if (in == null) {
        throw new ExplainedException("this build has no agent in it; build it with 'mvn package'");
      }
      return in.readAllBytes();
    }
  }

  /** The native library beside an unpacked jar, if there is one that this machine can load. */
  static Optional<Path> loadLibrary(Path jar) {
    Path library = jar.resolveSibling(LIBRARY);
    try {
      System.load(library.toString());
      return Optional.of(library);
    } catch (UnsatisfiedLinkError e) {
      return Optional.empty(); // This build has none, or the disk is mounted noexec.
    }
  }

  /** What tells this build from others, in as many letters as {@code Agent} has. */
  static String tag() throws IOException {
    return "A" + Long.toString(36 * 36 * 36 + checksumOf(bytes()) % (35 * 36 * 36 * 36), 36);
  }

  /**
   * A jar for attaching, with only the entry class and its loader. It stays on the target's class
   * path, so their names have the tag in them, and a later build gets in with its own.
   */
  static byte[] entry(String tag, boolean mayRetransform) throws IOException {
    String renamed = ENTRY.replace("Agent", tag);
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Agent-Class", renamed.replace('/', '.'));
    manifest.getMainAttributes().putValue("Can-Retransform-Classes", "" + mayRetransform);
    ByteArrayOutputStream copy = new ByteArrayOutputStream();
    try (JarOutputStream out = new JarOutputStream(copy)) {
      out.putNextEntry(undated(JarFile.MANIFEST_NAME));
      manifest.write(out);
      for (String suffix : List.of(".class", "Loader.class")) {
        // A name of the same length leaves the rest of a class file as it is.
        String file = new String(read(bytes(), ENTRY + suffix).orElseThrow(), ISO_8859_1);
        out.putNextEntry(undated(renamed + suffix));
        out.write(file.replace(ENTRY, renamed).getBytes(ISO_8859_1));
      }
    }
    return copy.toByteArray();
  }

  private static JarEntry undated(String name) {
    JarEntry entry = new JarEntry(name);
    entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
    return entry;
  }

  /** The native library, if this build has one. */
  static Optional<byte[]> library() throws IOException {
    return read(bytes(), BundledLibrary.resourceOf(LIBRARY));
  }

  private static Optional<byte[]> read(byte[] jar, String name) throws IOException {
    try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(jar))) {
      for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
        if (entry.getName().equals(name)) {
          return Optional.of(in.readAllBytes());
        }
      }
    }
    return Optional.empty();
  }

  private static long checksumOf(byte[] jar) {
    CRC32 crc = new CRC32();
    crc.update(jar);
    return crc.getValue();
  }

  private static Path unpack(byte[] jar, Path directory) throws IOException {
    Files.createDirectories(directory);
    Path partial = partialIn(directory);
    try {
      UserPrincipal user = Files.getOwner(partial);
      // Whoever owns the directory could put code of their own into the user's JVM. Under
      // access lists that tells nothing: an administrator's files belong to all administrators.
      if (directory.getFileSystem().supportedFileAttributeViews().contains("posix")
          && (!Files.getOwner(directory).equals(user)
              || !Files.getOwner(directory, NOFOLLOW_LINKS).equals(user))) {
        throw new IOException(directory + " belongs to another user");
      }
      // Machines with different processors may share a home.
      String name = Long.toHexString(checksumOf(jar)) + "-" + Platform.current().processor();
      Path build = Files.createDirectories(directory.resolve(name));
      Path file = put(jar, partial, build.resolve(NAME));
      try (ZipFile zip = new ZipFile(file.toFile())) {
        ZipEntry library = zip.getEntry(BundledLibrary.resourceOf(LIBRARY));
        if (library != null) {
          put(zip.getInputStream(library).readAllBytes(), partial, build.resolve(LIBRARY));
        }
      }
      return file;
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** Writes a file into the directory of an unpacked jar, unless it is there. */
  static Path putBeside(Path jar, String name, byte[] bytes) throws IOException {
    Path partial = partialIn(jar.resolveSibling(""));
    try {
      return put(bytes, partial, jar.resolveSibling(name));
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  /** On Windows, the JDK's random names begin with a slow look at every network adapter. */
  private static Path partialIn(Path directory) throws IOException {
    String name = Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp";
    Path partial = Files.createFile(directory.resolve(name));
    PrivateFiles.restrict(partial);
    return partial;
  }

  private static Path put(byte[] bytes, Path partial, Path file) throws IOException {
    if (!Files.isRegularFile(file) || !Arrays.equals(Files.readAllBytes(file), bytes)) {
      // The JVM that loads it may be another user's.
      Files.write(partial, bytes).toFile().setReadable(true, false);
      Files.move(partial, file, ATOMIC_MOVE);
    }
    return file;
  }
}
