package dev.hotline.annotator.read;

import static java.util.stream.Collectors.joining;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Progress;
import dev.hotline.format.Event;
import dev.hotline.format.FormatException;
import dev.hotline.format.ProfileFile;
import dev.hotline.format.ProfileReader;
import dev.hotline.format.Run.Fact;
import dev.hotline.jfr.JfrFile;
import dev.hotline.jfr.Unpacker;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/** Reads profiles, JFR recordings and directories of either. */
public final class ProfileLoader {
  private final Path workingDirectory;
  private final ProfileBuilder profile;
  private final Progress progress;

  private ProfileLoader(Path workingDirectory, ProfileBuilder profile, Progress progress) {
    this.progress = progress;
    this.workingDirectory = workingDirectory;
    this.profile = profile;
  }

  /** Sums all the inputs, with the lines as the JVM gave them. */
  public static Profile load(Path workingDirectory, List<Path> inputs, Selection selection)
      throws IOException {
    return load(workingDirectory, inputs, selection, Treatment.NONE);
  }

  /**
   * Sums all the inputs. A file that is named twice counts once.
   *
   * @throws IOException with the file, the cause and the remedy
   */
  public static Profile load(
      Path workingDirectory, List<Path> inputs, Selection selection, Treatment treatment)
      throws IOException {
    try {
      return read(workingDirectory, inputs, selection, treatment).build();
    } catch (ArithmeticException e) {
      throw new FormatException(
          "a recording's interval or weights are too large to be true; record it again", e);
    }
  }

  private static ProfileBuilder read(
      Path workingDirectory, List<Path> inputs, Selection selection, Treatment treatment)
      throws IOException {
    Event event = selection.event().orElse(Event.CPU);
    ProfileBuilder profile = new ProfileBuilder(selection, event, treatment);
    new ProfileLoader(workingDirectory, profile, treatment.progress()).readAll(inputs);
    Set<Event> offered = profile.offered();
    if (!offered.isEmpty() && !offered.contains(event)) {
      if (selection.event().isPresent()) {
        throw new IOException(
            inputs.stream().map(Path::toString).collect(joining(", "))
                + (inputs.size() == 1 ? " has no " : " have no ")
                + event
                + " samples, only "
                + namesOf(offered)
                + "; choose from those, or record with --event "
                + event);
      }
      // Only now is it known which event is the first that the input has.
      event = offered.iterator().next();
      profile = new ProfileBuilder(selection, event, treatment);
      new ProfileLoader(workingDirectory, profile, treatment.progress()).readAll(inputs);
    }
    if (selection.event().isEmpty() && !profile.leftOut().isEmpty()) {
      profile.warn(
          "this is "
              + event
              + " alone, and the recordings of "
              + namesOf(profile.leftOut())
              + " are left out; choose the event with --event");
    }
    return profile;
  }

  private static String namesOf(Set<Event> events) {
    return events.stream()
        .map(Event::toString)
        .collect(joining(", "))
        .replaceFirst(", (\\w+)$", " and $1");
  }

  private void readAll(List<Path> inputs) throws IOException {
    Map<Path, Path> files = new LinkedHashMap<>();
    for (Path input : inputs) {
      for (Path file : filesOf(input)) {
        files.putIfAbsent(workingDirectory.resolve(file).toRealPath(), file);
      }
    }
    int number = 0;
    for (Map.Entry<Path, Path> file : files.entrySet()) {
      if (++number > 1) {
        profile.nextFile();
      }
      String which = files.size() == 1 ? "" : number + " of " + files.size() + ", ";
      String work = "reading " + which + file.getKey().getFileName();
      try {
        read(file.getKey(), file.getValue(), work);
      } catch (FormatException e) {
        throw new IOException("cannot read " + file.getValue() + ": " + e.getMessage(), e);
      } catch (IOException e) {
        throw unreadable(e);
      }
    }
  }

  private static IOException unreadable(IOException e) {
    return new IOException("cannot read " + Failures.describe(e) + "; check its permissions", e);
  }

  private List<Path> filesOf(Path input) throws IOException {
    Path path = workingDirectory.resolve(input);
    if (Files.isRegularFile(path)) {
      return List.of(input);
    }
    if (!Files.isDirectory(path)) {
      throw new IOException(
          Files.exists(path)
              ? input + " is not a regular file; save the profile to one first"
              : "there is no profile " + input + "; record one with 'hotline run -- java ...'");
    }
    List<Path> files = new ArrayList<>();
    try (Stream<Path> entries = Files.list(path)) {
      entries
          .filter(Files::isRegularFile)
          .map(Path::getFileName)
          .filter(name -> name.toString().endsWith(".hotline") || name.toString().endsWith(".jfr"))
          .sorted()
          .forEach(name -> files.add(input.resolve(name)));
    } catch (IOException e) {
      throw unreadable(e);
    }
    if (files.isEmpty()) {
      throw new IOException(input + " holds no .hotline or .jfr file; name a profile");
    }
    return files;
  }

  private void read(Path file, Path shown, String work) throws IOException {
    long size = Files.size(file);
    // A file that is still being written grows past that size.
    LongConsumer reached = position -> progress.at(work, Math.min(position, size), size);
    reached.accept(0);
    if (size == 0) {
      throw new FormatException("it is empty; record it again");
    } else if (JfrFile.isJfr(file)) {
      new JfrImport(profile, workingDirectory, reached).read(file, shown);
    } else if (ProfileFile.isProfile(file)) {
      readProfile(file, shown, reached);
    } else {
      throw new FormatException(
          "it is neither a Hotline profile nor a JFR recording; record one with 'hotline run'");
    }
  }

  private void readProfile(Path file, Path shown, LongConsumer reached) throws IOException {
    Map<Long, EventGate> recordings = new LinkedHashMap<>();
    long unread =
        ProfileReader.read(
            file,
            id -> new Unpacker(recordings.computeIfAbsent(id, i -> new EventGate(profile))),
            reached);
    if (unread > 0 && recordings.isEmpty()) {
      throw new FormatException("it is damaged, and no block in it is whole; record it again");
    }
    List<String> open =
        recordings.values().stream()
            .flatMap(gate -> gate.finish().stream())
            .filter(recording -> !recording.status().ended())
            .map(recording -> recording.run().text(Fact.PID))
            .toList();
    if (unread > 0) {
      profile.warn(
          shown
              + " is cut short or damaged, so "
              + unread
              + " bytes of it are left out; copy or record it again to get every sample");
    } else if (!open.isEmpty()) {
      profile.warn(
          shown
              + " lacks the end of process "
              + String.join(", ", open)
              + ", which still runs or was killed, or the file is cut short; let a program exit, or"
              + " stop it with Ctrl-C or SIGTERM, to get its last seconds");
    }
  }
}
