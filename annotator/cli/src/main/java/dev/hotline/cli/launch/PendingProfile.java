package dev.hotline.cli.launch;

import dev.hotline.format.HeldProfile;
import dev.hotline.format.ProfileFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A new profile that JVMs append to under its final name, so that it can be read while they run.
 * Unless it is kept, closing puts the earlier profiles back where they were.
 */
public final class PendingProfile implements AutoCloseable {
  private final Path wanted;
  private final OutputLock lock;
  private final Path asked;
  private final Path old;
  private final boolean hadEarlier;
  // The earlier profile that this one costs, and where it waits meanwhile.
  private final Path spent;
  private final Path waiting;
  private Path file;
  private HeldProfile held;
  private boolean displaced;
  private boolean kept;

  /** While another command writes to the file, this one gets another name. */
  public PendingProfile(Path wanted) throws IOException {
    this.wanted = wanted;
    ProfileFile.checkDirectory(wanted);
    this.lock = OutputLock.take(wanted);
    this.asked = lock.profile();
    this.file = asked;
    this.old = ProfileFile.oldOf(file);
    this.waiting = file.resolveSibling("." + old.getFileName());
    this.hadEarlier = Files.exists(file);
    this.spent = ProfileFile.spentOf(file);
    try {
      ProfileFile.checkReplaceable(file);
      Files.deleteIfExists(waiting); // A command that was killed has left it.
      if (hadEarlier && Files.exists(spent)) {
        Files.move(spent, waiting);
      }
      ProfileFile.create(file);
      this.held = new HeldProfile(file);
    } catch (IOException e) {
      try (lock) {
        if (Files.exists(waiting) && !Files.exists(spent)) {
          Files.move(waiting, spent);
        }
      }
      throw e;
    }
  }

  /** What the user would not expect of the name, or of the earlier profiles. */
  public Optional<String> remark(Path spelled) {
    if (!kept) {
      return Optional.empty();
    } else if (!asked.equals(wanted)) {
      return Optional.of(
          "another Hotline was recording to "
              + spelled
              + ", so this profile is "
              + shownAs(spelled));
    }
    return spent.equals(asked)
        ? Optional.of(
            ProfileFile.oldOf(spelled)
                + " is left as it was, since the profile after it was under 1s")
        : Optional.empty();
  }

  public Path file() {
    return file;
  }

  /** The output as the user spelled it, unless the profile has had to go elsewhere. */
  public Path shownAs(Path spelled) {
    return displaced ? file : spelled.resolveSibling(file.getFileName());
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
    try (lock) {
      held.close();
      if (kept || displaced) {
        Files.deleteIfExists(waiting);
        return;
      }
      Files.deleteIfExists(file);
      if (hadEarlier && spent.equals(old) && Files.exists(old)) {
        Files.move(old, file);
      }
      if (Files.exists(waiting)) {
        Files.move(waiting, spent);
      }
    }
  }
}
