package dev.hotline.annotator.render.html;

import dev.hotline.annotator.locate.Routine;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.tally.Cost;
import dev.hotline.annotator.tally.FileCost;
import dev.hotline.annotator.tally.LineCost;
import dev.hotline.annotator.tally.MethodCost;
import dev.hotline.annotator.tally.Tally;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the page lists, and the numbers by which its parts name files and methods. A threshold may
 * keep an own file only for the library time that it asked for, and then it has no self here.
 */
final class Listed {
  /** For what the page does not list, and so cannot lead to. */
  static final int NONE = -1;

  final List<FileCost> files;
  final List<MethodCost> methods;
  final List<LineCost> lines;
  private final Map<String, Integer> fileIds = new HashMap<>();
  private final Map<Routine, Integer> methodIds = new HashMap<>();
  private final Set<SourceFile> own = new HashSet<>();

  Listed(Tally plain, Tally charged) {
    this.files = new ArrayList<>(plain.files());
    this.methods = new ArrayList<>(plain.methods());
    this.lines = new ArrayList<>(plain.lines());
    files.forEach(file -> fileIds.put(pathOf(file.file()), fileIds.size()));
    for (FileCost file : charged.files()) {
      own.add(file.file());
      if (fileIds.putIfAbsent(pathOf(file.file()), files.size()) == null) {
        addWithoutSelf(file);
      }
    }
    for (int id = 0; id < methods.size(); id++) {
      methodIds.put(new Routine(methods.get(id).method(), methods.get(id).file()), id);
    }
  }

  private void addWithoutSelf(FileCost file) {
    files.add(
        new FileCost(
            file.file(), totalOf(file.cost()), file.lines(), file.methods(), file.stripped()));
    for (MethodCost it : file.methods()) {
      methods.add(new MethodCost(it.file(), it.method(), it.firstLine(), totalOf(it.cost())));
    }
    for (LineCost it : file.lines()) {
      lines.add(new LineCost(it.file(), it.line(), it.method(), totalOf(it.cost())));
    }
  }

  private static Cost totalOf(Cost cost) {
    return new Cost(0, cost.total());
  }

  boolean isOwn(SourceFile file) {
    return own.contains(file);
  }

  int idOf(@Nullable SourceFile file) {
    return file == null ? NONE : fileIds.getOrDefault(pathOf(file), NONE);
  }

  int idOf(Routine method) {
    return methodIds.getOrDefault(method, NONE);
  }

  /** The key of a line in a part. */
  String key(SourceFile file, int line) {
    return idOf(file) + ":" + line;
  }

  static String pathOf(SourceFile file) {
    return file.versioned(file.path());
  }
}
