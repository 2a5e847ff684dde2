package dev.hotline.annotator.launch;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.hotline.format.Failures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarInputStream;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** Unpacks the agent's jar, which this program's own jar carries, to a path that stays valid. */
public final class AgentJar {
  private static final String NAME = "hotline-agent.jar";

  private AgentJar() {}

  /**
   * The jar in the user's cache, or else in a directory of the user's among the temporary files.
   */
  public static Path unpack(Map<String, String> environment) throws IOException {
    byte[] jar = bytes();
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    String named = environment.getOrDefault("XDG_CACHE_HOME", "");
    Path cache = Path.of(named.isEmpty() ? home + "/.cache" : named);
    Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    String reason = "";
    for (Path directory :
        List.of(
            cache.resolve("hotline"),
            temporary.resolve("hotline." + System.getProperty("user.name")))) {
      // In -javaagent, an equals sign ends the path.
      if (directory.isAbsolute() && !directory.toString().contains("=")) {
        try {
          return unpack(jar, directory);
        } catch (IOException e) {
          reason = ": " + Failures.describe(e);
        }
      }
    }
    throw new IOException(
        "cannot unpack the agent" + reason + "; set XDG_CACHE_HOME to a writable directory");
  }

  private static byte[] bytes() throws IOException {
    try (InputStream in = AgentJar.class.getResourceAsStream(NAME)) {
      if (in == null) {
        throw new IOException("this build has no agent in it; build it with 'mvn package'");
      }
      return in.readAllBytes();
    }
  }

  /**
   * The jar with a manifest for attaching. One that is to touch nothing does not ask to
   * retransform.
   */
  static byte[] forAttaching(boolean mayRetransform) throws IOException {
    ByteArrayOutputStream copy = new ByteArrayOutputStream();
    try (JarInputStream in = new JarInputStream(new ByteArrayInputStream(bytes()), false)) {
      Manifest manifest = in.getManifest();
      manifest
          .getMainAttributes()
          .putValue("Agent-Class", manifest.getMainAttributes().getValue("Premain-Class"));
      manifest.getMainAttributes().putValue("Can-Retransform-Classes", "" + mayRetransform);
      try (JarOutputStream out = new JarOutputStream(copy, manifest)) {
        out.setLevel(Deflater.NO_COMPRESSION);
        for (JarEntry entry = in.getNextJarEntry(); entry != null; entry = in.getNextJarEntry()) {
          out.putNextEntry(new JarEntry(entry.getName()));
          in.transferTo(out);
        }
      }
    }
    return copy.toByteArray();
  }

  private static Path unpack(byte[] jar, Path directory) throws IOException {
    Files.createDirectories(directory);
    Path partial = Files.createTempFile(directory, NAME, null);
    try {
      UserPrincipal user = Files.getOwner(partial);
      // Whoever owns the directory could put code of their own into the user's JVM.
      if (!Files.getOwner(directory).equals(user)
          || !Files.getOwner(directory, NOFOLLOW_LINKS).equals(user)) {
        throw new IOException(directory + " belongs to another user");
      }
      CRC32 crc = new CRC32();
      crc.update(jar);
      Path file =
          Files.createDirectories(directory.resolve(Long.toHexString(crc.getValue())))
              .resolve(NAME);
      if (!Files.isRegularFile(file) || !Arrays.equals(Files.readAllBytes(file), jar)) {
        // The JVM that loads it may be another user's.
        Files.write(partial, jar).toFile().setReadable(true, false);
        Files.move(partial, file, ATOMIC_MOVE);
      }
      return file;
    } finally {
      Files.deleteIfExists(partial);
    }
  }
}
