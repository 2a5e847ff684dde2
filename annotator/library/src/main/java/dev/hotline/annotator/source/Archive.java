package dev.hotline.annotator.source;

import static java.util.stream.Collectors.groupingBy;

import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.util.Failures;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A zip or a jar of sources, with any directories above its packages. */
final class Archive implements Place, Closeable {
  private static final int MAX_ENTRIES = 500_000;

  private final Path path;
  private @Nullable ZipFile zip;
  private Map<String, List<ZipEntry>> entries = Map.of();

  Archive(Path path) {
    this.path = path;
  }

  @Override
  public List<Candidate> candidates(SourceFile file) throws IOException {
    ZipFile open = open();
    return entries.getOrDefault(file.name(), List.of()).stream()
        .map(entry -> candidate(open, entry))
        .toList();
  }

  private ZipFile open() throws IOException {
    if (zip == null) {
      try {
        zip = new ZipFile(path.toFile());
        if (zip.size() > MAX_ENTRIES) {
          throw new IOException("it is over the limit of 500,000 entries");
        }
        entries = zip.stream().collect(groupingBy(Archive::fileName));
      } catch (IOException | IllegalArgumentException e) { // The latter is for a name's bytes.
        throw new IOException(path + " as a zip: " + Failures.describe(e), e);
      }
    }
    return zip;
  }

  private static String fileName(ZipEntry entry) {
    return entry.getName().substring(entry.getName().lastIndexOf('/') + 1);
  }

  private Candidate candidate(ZipFile open, ZipEntry entry) {
    String location = path + "!/" + entry.getName();
    return () -> {
      try (InputStream in = open.getInputStream(entry)) {
        return new Source(location, Optional.empty(), Place.readWithinLimit(in, location));
      } catch (ZipException | EOFException e) {
        throw new IOException(location + ": " + Failures.describe(e), e);
      }
    };
  }

  @Override
  public void close() throws IOException {
    if (zip != null) {
      zip.close();
    }
  }

  @Override
  public String toString() {
    return path.toString();
  }
}
