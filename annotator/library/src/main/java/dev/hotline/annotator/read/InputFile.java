package dev.hotline.annotator.read;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.Progress;
import dev.hotline.format.Block;
import dev.hotline.format.Event;
import dev.hotline.format.FormatException;
import dev.hotline.format.ProfileFile;
import dev.hotline.format.ProfileReader;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.jfr.JfrFile;
import dev.hotline.jfr.Unpacker;
import dev.hotline.util.ExplainedException;
import dev.hotline.util.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.LongPredicate;

/**
 * A profile, a JFR recording or a pprof to be read.
 *
 * @param entry its name in that file, if the file is a zip
 * @param shown its name for the user
 */
public record InputFile(Path path, Optional<String> entry, String shown) {
  static IOException unreadable(IOException e) {
    return new ExplainedException(
        "cannot read " + Failures.describe(e) + "; check its permissions", e);
  }

  /**
   * Reads the samples of selections that differ in their events. One pass over a profile serves
   * all.
   *
   * @param workingDirectory where a foreign recording's class files are looked for
   * @param work what {@code progress} is told
   */
  public List<Reading> read(
      List<Selection> selections, Path workingDirectory, Progress progress, String work)
      throws IOException {
    List<ProfileBuilder> profiles = new ArrayList<>();
    selections.forEach(selection -> profiles.add(new ProfileBuilder(selection)));
    progress.at(work);
    try (Unpacked plain = Unpacked.of(path, entry)) {
      Path file = plain.path();
      long size = Files.size(file);
      // A file that is still being written grows past that size.
      LongConsumer reached = position -> progress.at(work, Math.min(position, size), size);
      reached.accept(0);
      if (size == 0) {
        throw new FormatException(
            plain.isCutShort() ? "it is cut short; copy it again" : "it is empty; record it again");
      } else if (JfrFile.isJfr(file)) {
        for (ProfileBuilder profile : profiles) {
          new JfrImport(profile, workingDirectory, reached).read(file, shown, plain.isCutShort());
        }
      } else if (ProfileFile.isProfile(file)) {
        readProfile(file, plain.isCutShort(), profiles, reached);
      } else if (Unpacked.isZip(file)) {
        throw new FormatException(
            "it is a zip that was packed once more; unpack the outer layer yourself");
      } else if (PprofFile.isPprof(file)) {
        if (plain.isCutShort()) {
          throw PprofFile.damaged();
        }
        for (ProfileBuilder profile : profiles) {
          PprofImport.read(file, profile.selection(), profile, workingDirectory, reached);
        }
      } else {
        throw new FormatException(
            "it is neither a Hotline profile nor a JFR recording nor a pprof; record one with 'hotline run'");
      }
    } catch (FormatException e) {
      throw new ExplainedException("cannot read " + shown + ": " + e.getMessage(), e);
    } catch (IOException e) {
      throw unreadable(e);
    }
    return profiles.stream().map(ProfileBuilder::build).toList();
  }

  /** The names of the benchmarks that it has recordings of. */
  public Set<String> benchmarks() throws IOException {
    Set<String> names = new TreeSet<>();
    try (Unpacked plain = Unpacked.of(path, entry)) {
      if (ProfileFile.isProfile(plain.path())) {
        ProfileReader.read(
            plain.path(),
            id ->
                block -> {
                  if (block instanceof Run facts && facts.has(Fact.BENCHMARK)) {
                    names.add(facts.text(Fact.BENCHMARK));
                  }
                });
      }
    } catch (FormatException e) {
      throw new ExplainedException("cannot read " + shown + ": " + e.getMessage(), e);
    } catch (IOException e) {
      throw unreadable(e);
    }
    return names;
  }

  private void readProfile(
      Path file, boolean isCutShort, List<ProfileBuilder> profiles, LongConsumer reached)
      throws IOException {
    List<Pass> passes =
        profiles.stream().map(it -> new Pass(it, id -> it.selection().keepsBuildTools())).toList();
    read(file, isCutShort, passes, reached);
    List<Pass> again = new ArrayList<>();
    for (int i = 0; i < passes.size(); i++) {
      Set<Long> wanted = passes.get(i).tools.wanted();
      if (!wanted.isEmpty()) {
        profiles.set(i, new ProfileBuilder(profiles.get(i).selection()));
        again.add(new Pass(profiles.get(i), wanted::contains));
      }
    }
    if (!again.isEmpty()) {
      read(file, isCutShort, again, reached);
    }
  }

  /** One event's way through a profile. */
  private record Pass(
      ProfileBuilder profile, BuildToolFilter tools, Map<Long, EventGate> recordings) {
    Pass(ProfileBuilder profile, LongPredicate admitted) {
      this(profile, new BuildToolFilter(admitted), new LinkedHashMap<>());
    }

    void write(long id, Block block) throws IOException {
      tools
          .before(id, () -> recordings.computeIfAbsent(id, first -> new EventGate(profile)))
          .write(block);
    }
  }

  private void read(Path file, boolean isCutShort, List<Pass> passes, LongConsumer reached)
      throws IOException {
    List<Event> events = passes.stream().map(it -> it.profile.event()).toList();
    Map<Long, Unpacker> unpackers = new HashMap<>();
    Function<Long, Unpacker> newUnpacker =
        id ->
            new Unpacker(
                block -> {
                  for (Pass pass : passes) {
                    pass.write(id, block);
                  }
                },
                events);
    long unread =
        ProfileReader.read(file, id -> unpackers.computeIfAbsent(id, newUnpacker), reached);
    for (Pass pass : passes) {
      finish(pass, unread, isCutShort);
    }
  }

  private void finish(Pass pass, long unread, boolean isCutShort) throws IOException {
    ProfileBuilder profile = pass.profile;
    pass.tools.leftOut().ifPresent(profile::warn);
    if (unread > 0 && pass.tools.sawNothing()) {
      throw new FormatException("it is damaged, and no block in it is whole; record it again");
    }
    List<RecordingBuilder> admitted =
        pass.recordings.values().stream().flatMap(gate -> gate.finish().stream()).toList();
    List<String> open =
        admitted.stream()
            .filter(recording -> !recording.status().ended())
            .map(recording -> recording.run().text(Fact.PID))
            .toList();
    if (unread > 0 || isCutShort) {
      admitted.forEach(recording -> recording.operations().doubt());
      profile.warn(
          Diagnostic.of(DiagnosticKind.DAMAGED_PROFILE).with("file", shown).with("bytes", unread));
    } else if (!open.isEmpty()) {
      profile.warn(Diagnostic.of(DiagnosticKind.UNFINISHED).with("file", shown).with("pids", open));
    }
  }
}
