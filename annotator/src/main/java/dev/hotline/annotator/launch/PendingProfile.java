package dev.hotline.annotator.launch;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.hotline.format.HeldProfile;
import dev.hotline.format.ProfileFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/**
 * A new profile that JVMs append to under its final name, so that it can be read while they run.
 * Unless it is kept, closing puts the earlier profiles back where they were.
 */
public final class PendingProfile implements AutoCloseable {
  private final Path asked;
  private final Path old;
  private final Path older;
  private final boolean hadEarlier;
  private Path file;
  private HeldProfile held;
  private boolean displaced;
  private boolean kept;

  public PendingProfile(Path file) throws IOException {
    ProfileFile.checkReplaceable(file);
    this.asked = file;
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
    this.held = new HeldProfile(file);
  }

  Path file() {
    return file;
  }

  /** The output as the user spelled it, unless the profile has had to go elsewhere. */
  public Path shownAs(Path spelled) {
    return displaced ? file : spelled;
  }

  /** Whether there is an earlier profile to put back. */
  public boolean replacesEarlier() {
    return hadEarlier && !displaced && Files.exists(old);
  }

  /**
   * Gives the profile a name again, if the command has removed it. No JVM may be writing to it.
   *
   * @throws IOException with the remedy, if it can be saved nowhere
   */
  public void rescue(Consumer<String> messages) throws IOException {
    if (held.isInPlace()) {
      return;
    }
    Path removed = file;
    displaced = true; // Until it is back, whatever has its name is somebody else's.
    file = held.rescue();
    displaced = !file.equals(asked);
    held.close();
    held = new HeldProfile(file);
    messages.accept(
        removed
            + " was removed or replaced meanwhile, and is now "
            + (file.equals(removed) ? "written anew" : file));
  }

  public void keep(boolean keep) {
    kept = keep;
  }

  @Override
  public void close() throws IOException {
    held.close();
    if (kept || displaced) {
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
