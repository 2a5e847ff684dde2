package dev.hotline.annotator.read;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.Unit;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Sums the profiles of several files, one at a time, so that many need little more memory than one.
 * Where a view wants only lines, recordings of one build and one rate have their samples under the
 * first of them, and none keeps its machine code.
 */
public final class Merger {
  private final Predicate<Recording> keptWhole;
  private final List<Recording> recordings = new ArrayList<>();
  private final List<Integer> standIns = new ArrayList<>();
  private final SampleSums sums = new SampleSums();
  private final ClassVersions classes = new ClassVersions();
  private final Map<Long, ClassBytes> classFiles = new HashMap<>();
  private final CountsBuilder counts = new CountsBuilder();
  private final List<Diagnostic> diagnostics = new ArrayList<>();
  private Event event = Event.CPU;
  private Unit unit = Unit.SAMPLES;

  /** Takes whether the view needs a recording's machine code, or which samples are its own. */
  public Merger(Predicate<Recording> keptWhole) {
    this.keptWhole = keptWhole;
  }

  /** Takes profiles of one event, with their weights as recorded. */
  public void add(Profile file) {
    event = file.event();
    unit = file.unit();
    boolean[] whole = new boolean[file.recordings().size()];
    int[] owners = new int[whole.length];
    for (int i = 0; i < whole.length; i++) {
      Recording recording = sharingClassFiles(file.recordings().get(i));
      // Only its machine code tells which of two versions of a class a sample was in.
      whole[i] =
          keptWhole.test(recording)
              || recording.classHashes().values().stream().anyMatch(it -> it.size() > 1);
      owners[i] = whole[i] ? append(recording) : standInFor(recording.withoutCode());
    }
    boolean[] wanted = new boolean[file.stacks().size()];
    for (Sample sample : file.samples()) {
      wanted[sample.stack()] = true;
    }
    int[] stackIds = sums.graft(file.stacks(), wanted);
    for (Sample sample : file.samples()) {
      Sample kept = whole[sample.recording()] ? sample : sample.withoutCode();
      sums.add(kept.at(stackIds[sample.stack()]).of(owners[sample.recording()]));
    }
    file.classes()
        .forEach(
            (name, only) ->
                file.versions().getOrDefault(name, List.of(only)).forEach(classes::add));
    counts.add(file.counted());
    // The files of one directory mostly lack the same classes, so the first speaks for all.
    boolean said = diagnostics.stream().anyMatch(it -> it.kind() == DiagnosticKind.MONITOR_LINES);
    file.diagnostics().stream()
        .filter(it -> !said || it.kind() != DiagnosticKind.MONITOR_LINES)
        .forEach(diagnostics::add);
  }

  private Recording sharingClassFiles(Recording recording) {
    Map<String, List<ClassBytes>> shared = new HashMap<>(recording.classFiles());
    shared.replaceAll(
        (name, files) ->
            files.stream().map(it -> classFiles.computeIfAbsent(it.hash(), hash -> it)).toList());
    return recording.with(shared, recording.classHashes());
  }

  private int append(Recording recording) {
    recordings.add(recording);
    return recordings.size() - 1;
  }

  private int standInFor(Recording recording) {
    for (int index : standIns) {
      Recording earlier = recordings.get(index);
      if (canStandFor(earlier, recording)) {
        recordings.set(
            index,
            earlier.with(
                union(earlier.classFiles(), recording.classFiles()),
                union(earlier.classHashes(), recording.classHashes())));
        append(recording.with(Map.of(), Map.of()));
        return index;
      }
    }
    standIns.add(recordings.size());
    return append(recording);
  }

  private static <V> Map<String, V> union(Map<String, V> one, Map<String, V> other) {
    Map<String, V> both = new HashMap<>(one);
    both.putAll(other);
    return both;
  }

  /**
   * Whether another recording's lines would be weighed and explained the same as one's. A foreign
   * recording does not describe all its classes, so it must not borrow another's class files.
   */
  private static boolean canStandFor(Recording one, Recording other) {
    boolean described = !one.run().has(Fact.NO_CODE) && !other.run().has(Fact.NO_CODE);
    return (described || one.classFiles().keySet().equals(other.classFiles().keySet()))
        && one.nanosPerSample() == other.nanosPerSample()
        && one.run().text(Fact.WHY_COARSE).equals(other.run().text(Fact.WHY_COARSE))
        && other.classHashes().entrySet().stream()
            .allMatch(
                it ->
                    one.classHashes()
                        .getOrDefault(it.getKey(), it.getValue())
                        .equals(it.getValue()));
  }

  /** All that was added, with the weights still as recorded. */
  public Profile build() {
    return new Profile(
        event,
        unit,
        recordings,
        sums.stacks(),
        sums.samples(),
        classes.first(),
        classes.several(),
        counts.build(recordings),
        diagnostics);
  }
}
