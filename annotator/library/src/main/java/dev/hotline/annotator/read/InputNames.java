package dev.hotline.annotator.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hotline.util.ExplainedException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Finds the inputs among what the user names: files, and those in directories and in zips. */
public final class InputNames {
  private static final Pattern PLAIN = Pattern.compile("(?s).*\\.(?:hotline|jfr)");
  private static final Pattern PPROF = Pattern.compile("(?s).*\\.(?:pb|pprof)");
  private static final Pattern PACKING = Pattern.compile("\\.(?:gz|lz4|zip)$");
  private static final int MOST_ENTRIES = 10_000;

  private InputNames() {}

  /** One that is named twice counts once. */
  public static List<InputFile> list(Path workingDirectory, List<Path> names) throws IOException {
    Map<Path, Path> files = new LinkedHashMap<>();
    for (Path name : names) {
      for (Path file : filesOf(workingDirectory.resolve(name), name)) {
        files.putIfAbsent(workingDirectory.resolve(file).toRealPath(), file);
      }
    }
    List<InputFile> inputs = new ArrayList<>();
    for (Map.Entry<Path, Path> file : files.entrySet()) {
      inputs.addAll(inputsIn(file.getKey(), file.getValue()));
    }
    return inputs;
  }

  private static List<Path> filesOf(Path path, Path name) throws IOException {
    if (Files.isRegularFile(path)) {
      return List.of(name);
    } else if (!Files.isDirectory(path)) {
      throw new ExplainedException(
          Files.exists(path)
              ? name + " is not a regular file; save the profile to one first"
              : "there is no profile " + name + "; record one with 'hotline run -- java ...'");
    }
    List<String> files;
    try (Stream<Path> entries = Files.list(path)) {
      files =
          inputsAmong(
              entries.filter(Files::isRegularFile).map(it -> it.getFileName().toString()).toList());
    } catch (IOException e) {
      throw InputFile.unreadable(e);
    }
    if (files.isEmpty()) {
      throw new ExplainedException(
          name + " holds no .hotline, .jfr, .pprof or .pb file; name a profile");
    }
    return files.stream().map(name::resolve).toList();
  }

  /**
   * Of a file and its compressed copy, only the first is taken. macOS adds files that begin in
   * "._".
   */
  private static List<String> inputsAmong(List<String> names) {
    Map<String, String> byPlainName = new TreeMap<>();
    names.stream()
        .sorted()
        .filter(name -> !name.matches("(?s)(.*/)?\\._[^/]*"))
        .forEach(name -> byPlainName.putIfAbsent(PACKING.matcher(name).replaceFirst(""), name));
    // A pprof beside a profile is most likely its export, whose samples would count twice.
    Pattern wanted =
        byPlainName.keySet().stream().anyMatch(PLAIN.asMatchPredicate()) ? PLAIN : PPROF;
    byPlainName.keySet().removeIf(wanted.asMatchPredicate().negate());
    return List.copyOf(byPlainName.values());
  }

  private static List<InputFile> inputsIn(Path path, Path shown) throws IOException {
    List<String> all;
    try {
      if (!Unpacked.isZip(path)) {
        return List.of(new InputFile(path, Optional.empty(), shown.toString()));
      }
      // Any bytes are a name in this charset, whichever the zip's maker meant.
      try (ZipFile zip = new ZipFile(path.toFile(), ISO_8859_1)) {
        all =
            zip.stream()
                .filter(it -> !it.isDirectory())
                .map(ZipEntry::getName)
                .limit(MOST_ENTRIES + 1)
                .toList();
      }
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      throw new ExplainedException(
          "cannot read " + shown + ": it is a damaged zip; copy it again", e);
    } catch (IOException e) {
      throw InputFile.unreadable(e);
    }
    List<String> entries = all.size() == 1 ? all : inputsAmong(all);
    if (entries.isEmpty() || all.size() > MOST_ENTRIES) {
      throw new ExplainedException(
          shown
              + (entries.isEmpty()
                  ? " holds no .hotline, .jfr, .pprof or .pb file; name a profile"
                  : " is over the limit of 10,000 entries; unpack those that you want"));
    }
    return entries.stream()
        .map(entry -> new InputFile(path, Optional.of(entry), shown + "!/" + entry))
        .toList();
  }
}
