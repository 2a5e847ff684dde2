package dev.hotline.e2e;

import dev.hotline.format.Block;
import dev.hotline.format.ProfileReader;
import dev.hotline.format.Run;
import dev.hotline.jfr.Unpacker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The blocks of a profile, for what no report shows. */
record Recorded(List<Block> blocks) {
  static Recorded in(Path profile) throws IOException {
    List<Block> blocks = new ArrayList<>();
    ProfileReader.read(profile, recording -> new Unpacker(blocks::add));
    return new Recorded(blocks);
  }

  /** The same for a profile that may not have been made yet. */
  static Recorded soFar(Path profile) throws IOException {
    return Files.exists(profile) ? in(profile) : new Recorded(List.of());
  }

  <T extends Block> List<T> all(Class<T> type) {
    return blocks.stream().filter(type::isInstance).map(type::cast).toList();
  }

  Run facts() {
    return all(Run.class).stream().reduce(new Run(), Run::with);
  }
}
