package dev.hotline.build;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Rewrites a jar to load fast. Our classes link nothing at run time, and are not compressed. In the
 * agent's, Byte Buddy's thousands go into a zip for each outermost class, since the target reads
 * the jar's whole directory before it starts, and needs them only to count.
 */
public final class Repack {
  private static final String SUFFIX = ".class";

  private Repack() {}

  /** The argument is the jar. */
  public static void main(String[] args) throws IOException {
    Path jar = Path.of(args[0]);
    Path fresh = Path.of(args[0] + ".new");
    try (ZipFile in = new ZipFile(jar.toFile());
        ZipOutputStream out =
            new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(fresh)))) {
      // Every entry gets the manifest's time, which a reproducible build has fixed.
      LocalDateTime time = in.getEntry("META-INF/MANIFEST.MF").getTimeLocal();
      List<byte[]> ours = new ArrayList<>();
      Map<String, Map<String, byte[]>> bundles = new TreeMap<>();
      for (ZipEntry entry : Collections.list(in.entries())) {
        String name = entry.getName();
        byte[] bytes = in.getInputStream(entry).readAllBytes();
        if (isOurClass(name)) {
          ours.add(Throws.widen(RecordMethods.desugar(bytes)));
        } else if (name.contains("/shaded/bytebuddy/") && name.endsWith(SUFFIX)) {
          bundles
              .computeIfAbsent(name.replaceFirst("[$.].*", ".zip"), zip -> new TreeMap<>())
              .put(name, bytes);
        } else if (!entry.isDirectory()) {
          write(name, bytes, isOftenLoaded(name), time, out);
        }
      }
      for (Map.Entry<String, byte[]> file : Lambdas.desugar(ours).entrySet()) {
        write(file.getKey() + SUFFIX, file.getValue(), true, time, out);
      }
      for (Map.Entry<String, Map<String, byte[]>> bundle : bundles.entrySet()) {
        write(bundle.getKey(), zipOf(bundle.getValue(), time), false, time, out);
      }
    }
    Files.move(fresh, jar, REPLACE_EXISTING);
  }

  /** The command line reads the whole jar at each start, so the other libraries stay small. */
  private static boolean isOftenLoaded(String name) {
    return name.contains("/lib/linux-x64/") && !name.contains("musl");
  }

  private static boolean isOurClass(String name) {
    return name.startsWith("dev/hotline/") && !name.contains("/shaded/") && name.endsWith(SUFFIX);
  }

  private static byte[] zipOf(Map<String, byte[]> files, LocalDateTime time) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        write(file.getKey(), file.getValue(), true, time, out);
      }
    }
    return bytes.toByteArray();
  }

  private static void write(
      String name, byte[] bytes, boolean stored, LocalDateTime time, ZipOutputStream out)
      throws IOException {
    ZipEntry entry = new ZipEntry(name);
    entry.setTimeLocal(time);
    if (stored) {
      CRC32 crc = new CRC32();
      crc.update(bytes);
      entry.setMethod(ZipEntry.STORED);
      entry.setSize(bytes.length);
      entry.setCrc(crc.getValue());
    }
    out.putNextEntry(entry);
    out.write(bytes);
  }
}
