package dev.hotline.annotator.launch;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.hotline.format.ProfileFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A new profile that JVMs append to under its final name, so that it can be read while they run.
 * Unless it is kept, closing puts the earlier profiles back where they were.
 */
public final class PendingProfile implements AutoCloseable {
  private final Path file;
  private final Path old;
  private final Path older;
  private final boolean hadEarlier;
  private boolean kept;

  public PendingProfile(Path file) throws IOException {
    ProfileFile.checkReplaceable(file);
    this.file = file;
    this.old = ProfileFile.oldOf(file);
    this.older = file.resolveSibling("." + old.getFileName() + "." + ProcessHandle.current().pid());
    this.hadEarlier = Files.exists(file);
    if (hadEarlier && Files.exists(old)) {
      Files.move(old, older, REPLACE_EXISTING);
      older.toFile().deleteOnExit(); // For a Ctrl-C after the command has ended.
    }
    try {
      ProfileFile.create(file);
    } catch (IOException e) {
      if (Files.exists(older) && !Files.exists(old)) {
        Files.move(older, old);
      }
      throw e;
    }
  }

  public boolean replacesEarlier() {
    return hadEarlier;
  }

  public void keep(boolean keep) {
    kept = keep;
  }

  @Override
  public void close() throws IOException {
    if (kept) {
      Files.deleteIfExists(older);
      return;
    }
    Files.deleteIfExists(file);
    if (hadEarlier && Files.exists(old)) {
      Files.move(old, file);
    }
    if (Files.exists(older)) {
      Files.move(older, old);
    }
  }
}
