package dev.hotline.e2e.harness;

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
public record ProfileBlocks(List<Block> blocks) {
  public static ProfileBlocks in(Path profile) throws IOException {
    List<Block> blocks = new ArrayList<>();
    ProfileReader.read(profile, recording -> new Unpacker(blocks::add));
    return new ProfileBlocks(blocks);
  }

  /** The same for a profile that may not have been made yet. */
  public static ProfileBlocks soFar(Path profile) throws IOException {
    return Files.exists(profile) ? in(profile) : new ProfileBlocks(List.of());
  }

  public <T extends Block> List<T> all(Class<T> type) {
    return blocks.stream().filter(type::isInstance).map(type::cast).toList();
  }

  public Run facts() {
    return all(Run.class).stream().reduce(new Run(), Run::with);
  }
}
