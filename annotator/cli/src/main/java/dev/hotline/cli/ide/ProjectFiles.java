package dev.hotline.cli.ide;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import dev.hotline.util.ExplainedException;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A project's files. Changes are written last, so that a refusal leaves them all as they were. */
final class ProjectFiles {
  private static final String BACKUP = ".before-hotline";

  private final Path root;
  private final Map<Path, Change> changes = new LinkedHashMap<>();
  private final List<String> warnings = new ArrayList<>();

  /** With {@code replacesOurs}, an entry that the user may have edited is written anew. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Change(byte[] bytes, boolean replacesOurs) {}

  ProjectFiles(Path root) {
    this.root = root;
  }

  Path path(String name) {
    return root.resolve(name);
  }

  boolean has(String name) {
    return Files.isRegularFile(path(name));
  }

  /** A file's bytes, unless it is missing or empty. */
  Optional<byte[]> read(String name) throws IOException {
    try {
      return Files.exists(path(name))
          ? Optional.of(Files.readAllBytes(path(name))).filter(bytes -> bytes.length > 0)
          : Optional.empty();
    } catch (IOException e) {
      throw new ExplainedException(
          "cannot read " + name + " (" + Failures.describe(e) + "); mend it", e);
    }
  }

  void change(String name, byte[] bytes, boolean replacesOurs) throws IOException {
    Path file = path(name);
    Path existing = file;
    while (!Files.exists(existing, NOFOLLOW_LINKS)) {
      existing = existing.resolve("..").normalize();
    }
    if (!Files.exists(existing) || !existing.toRealPath().startsWith(root)) {
      throw new ExplainedException(
          "will not write " + file + ", which leads out of the project; replace the link");
    }
    changes.put(existing.equals(file) ? file.toRealPath() : file, new Change(bytes, replacesOurs));
  }

  void warn(String warning) {
    warnings.add(warning);
  }

  List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** Writes the changes, and gives a line about each file. */
  List<String> save() throws IOException {
    List<String> lines = new ArrayList<>();
    for (Map.Entry<Path, Change> change : changes.entrySet()) {
      try {
        lines.add(save(change.getKey(), change.getValue()));
      } catch (IOException e) {
        throw new ExplainedException(
            "cannot write %s (%s); check its permissions"
                .formatted(change.getKey(), Failures.describe(e)),
            e);
      }
    }
    return lines;
  }

  private static String save(Path file, Change content) throws IOException {
    if (!Files.exists(file)) {
      Files.createDirectories(file.getParent());
      Files.write(file, content.bytes());
      return "wrote " + file;
    }
    if (Arrays.equals(Files.readAllBytes(file), content.bytes())) {
      return file + " has the actions already, and is left as it is";
    }
    if (!Files.isWritable(file)) {
      throw new IOException("it is read-only");
    }
    String backup = "";
    if (content.replacesOurs()) {
      backup = "; the earlier file is kept as " + copyOf(file, BACKUP).getFileName();
    }
    // A copy has the file's permissions, and a failure leaves the file whole.
    Path partial = copyOf(file, ".partial");
    try {
      Files.move(Files.write(partial, content.bytes()), file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
    return "updated " + file + backup;
  }

  private static Path copyOf(Path file, String suffix) throws IOException {
    Path copy = file.resolveSibling(file.getFileName() + suffix);
    for (int n = 2; Files.exists(copy, NOFOLLOW_LINKS); n++) {
      copy = file.resolveSibling(file.getFileName() + suffix + n);
    }
    return Files.copy(file, copy, COPY_ATTRIBUTES);
  }
}
