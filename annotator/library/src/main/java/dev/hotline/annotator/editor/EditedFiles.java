package dev.hotline.annotator.editor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.stream.Collectors.groupingBy;

import dev.hotline.annotator.locate.Spans;
import dev.hotline.annotator.profile.Footprint;
import dev.hotline.annotator.profile.Origin;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.source.Source;
import dev.hotline.annotator.source.SourceFinder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Knows which of a profile's files an editor has open, and where their lines are now. */
public final class EditedFiles {
  private final SourceFinder fitting;
  private final SourceFinder nearest;
  private final Spans spans;
  private final Path directory;
  private final long recordedMillis;
  private final Map<String, List<SourceFile>> named;
  private final Map<SourceFile, Optional<Baseline>> baselines = new HashMap<>();
  private final Map<Path, Open> open = new HashMap<>();

  /** An editor's text, and the sampled file that it is, if it is one. */
  public record Open(String text, Optional<SourceFile> file, Optional<LinesNow> lines) {}

  /**
   * Takes the files hottest first.
   *
   * @param recordedMillis when the recording began; a file saved later may not be what ran
   */
  public EditedFiles(
      List<SourceFile> files,
      SourceFinder sources,
      Spans spans,
      Path directory,
      long recordedMillis) {
    this.fitting = sources;
    this.nearest = sources.fitting(file -> Footprint.NONE);
    this.spans = spans;
    this.directory = real(directory);
    this.recordedMillis = recordedMillis;
    this.named = files.stream().collect(groupingBy(SourceFile::name));
  }

  /**
   * Goes on from an earlier reading. Where that was of the same recording, which has grown since,
   * the texts that it saw are nearer to what was compiled than those on disk now.
   */
  public void continueFrom(EditedFiles earlier) {
    if (earlier.recordedMillis == recordedMillis) {
      earlier.baselines.forEach(
          (file, baseline) ->
              baseline
                  .map(it -> Baseline.of(it.source(), spans.in(file), it.realigned().isPresent()))
                  .ifPresent(it -> baselines.put(file, Optional.of(it))));
    }
    earlier.open.forEach((path, was) -> edit(path, was.text()));
  }

  /** Reads a file now, so that whatever is saved from now on is known for an edit. */
  public void prepare(SourceFile file) {
    baselineOf(file);
  }

  /** Notes the text that an editor shows for a path. */
  public Open edit(Path path, String text) {
    Open was = open.get(path);
    if (was != null && was.text().equals(text)) {
      return was;
    }
    Source source = Source.of(path.toString(), text);
    Optional<SourceFile> file =
        Optional.ofNullable(was).flatMap(Open::file).or(() -> fileAt(real(path), source));
    // With no source of ours to go by, the editor's has to show that it is what was compiled.
    file.filter(it -> baselineOf(it).isEmpty())
        .ifPresent(it -> baselines.put(it, Optional.of(Baseline.of(source, spans.in(it), true))));
    Open now = new Open(text, file, file.flatMap(this::baselineOf).map(it -> it.follow(source)));
    open.put(path, now);
    return now;
  }

  public void close(Path path) {
    open.remove(path);
  }

  /** The path under which an editor has a file open, or else that of the file on disk. */
  public Optional<Path> pathOf(SourceFile file) {
    return openAs(file)
        .map(Map.Entry::getKey)
        .or(() -> baselineOf(file).flatMap(it -> it.source().file()));
  }

  /** In the editor's text, or else in what is saved now. It is empty with no source. */
  public Optional<LinesNow> linesOf(SourceFile file) {
    return openAs(file)
        .flatMap(it -> it.getValue().lines())
        .or(() -> baselineOf(file).flatMap(it -> savedText(it, file).map(it::follow)));
  }

  /** Writes out a source that is in an archive, since an editor opens only files. */
  public Optional<Path> unpack(SourceFile file, Path into) throws IOException {
    Optional<Source> source = baselineOf(file).map(Baseline::source);
    if (source.isEmpty()) {
      return Optional.empty();
    }
    // Named by its text, so that a copy can stay for good. Another editor may be writing it too.
    List<String> lines = source.get().lines();
    Path folder = into.resolve(Integer.toHexString(lines.hashCode()));
    Path copy = folder.resolve(file.path());
    if (!Files.exists(copy)) {
      Files.createDirectories(copy.resolve("..").normalize());
      Path partial = Files.write(Files.createTempFile(folder, null, null), lines, UTF_8);
      Files.move(partial, copy, ATOMIC_MOVE).toFile().setReadOnly();
    }
    return Optional.of(copy);
  }

  private Optional<Map.Entry<Path, Open>> openAs(SourceFile file) {
    return open.entrySet().stream()
        .filter(it -> it.getValue().file().equals(Optional.of(file)))
        .filter(it -> Files.isRegularFile(it.getKey()))
        .findFirst();
  }

  private Optional<Source> savedText(Baseline baseline, SourceFile file) {
    Optional<Path> path = baseline.source().file();
    return path.isPresent() ? fitting.readAgain(path.get(), file) : Optional.of(baseline.source());
  }

  private Optional<SourceFile> fileAt(Path path, Source text) {
    List<SourceFile> namesakes = named.getOrDefault(String.valueOf(path.getFileName()), List.of());
    // Of several builds of one file, the text is most likely that of the one which it fits.
    return namesakes.stream()
        .filter(file -> savedAt(file).equals(Optional.of(path)))
        .min(
            Comparator.comparing(file -> baselineOf(file).flatMap(Baseline::realigned).isPresent()))
        .or(() -> namesakes.stream().filter(file -> isCopy(file, path, text)).findFirst());
  }

  /**
   * An editor has its own ways to a library's sources, and a profile may be from another checkout.
   * But the file of one module is not its namesake in another.
   */
  private boolean isCopy(SourceFile file, Path path, Source text) {
    return text.mayBe(file)
        && savedAt(file)
            .map(saved -> !saved.startsWith(directory) && path.startsWith(directory))
            .orElse(true);
  }

  private Optional<Path> savedAt(SourceFile file) {
    return baselineOf(file).flatMap(it -> it.source().file()).map(EditedFiles::real);
  }

  private Optional<Baseline> baselineOf(SourceFile file) {
    return baselines.computeIfAbsent(
        file,
        it -> sourceOf(it).map(source -> Baseline.of(source, spans.in(it), isNewer(source, it))));
  }

  /** Once the module's own source is edited, its twin in another module fits the class better. */
  private Optional<Source> sourceOf(SourceFile file) {
    Optional<Source> fit = fitting.peek(file);
    Optional<Source> near = fit.flatMap(Source::file).flatMap(it -> nearest.peek(file));
    return nearness(near, file) > nearness(fit, file) ? near : fit;
  }

  private static int nearness(Optional<Source> source, SourceFile file) {
    String origin = new File(Origin.of(file.origin()).file()).getPath() + File.separator;
    Path shared = source.flatMap(Source::file).orElse(null);
    while (shared != null && !origin.startsWith(shared + File.separator)) {
      shared = shared.getParent();
    }
    return shared == null ? 0 : shared.getNameCount();
  }

  /** Whether it was saved after the recording began, or after the build of what ran. */
  private boolean isNewer(Source source, SourceFile file) {
    long ranMillis = Math.min(recordedMillis, builtMillis(file));
    return source.file().filter(it -> it.toFile().lastModified() > ranMillis).isPresent();
  }

  private static long builtMillis(SourceFile file) {
    Origin origin = Origin.of(file.origin());
    String outermost = file.path().replaceFirst("\\.\\w+$", ".class");
    return origin
        .path()
        .filter(it -> !origin.isDependency())
        .map(it -> (Files.isDirectory(it) ? it.resolve(outermost) : it).toFile().lastModified())
        .filter(millis -> millis > 0)
        .orElse(Long.MAX_VALUE);
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path.toAbsolutePath().normalize();
    }
  }
}
