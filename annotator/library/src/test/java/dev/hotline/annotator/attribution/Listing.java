package dev.hotline.annotator.attribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.attribution.Disassembler.Line;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.format.CompiledCode;
import dev.hotline.stack.Frame;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Every instruction of a specimen, with the line that it is given. */
record Listing(List<Line> all) {
  static Listing of(String compiler, String kernel) {
    return of(SpecimenText.read(compiler, kernel));
  }

  static Listing of(Specimen specimen) {
    Profile profile = specimen.profile();
    CompiledCode code = profile.recordings().get(0).code().values().iterator().next();
    LongStream everywhere = LongStream.range(0, specimen.bytes.length).map(n -> n + code.address());
    return new Listing(
        new Disassembler(profile, false)
            .regions(0, code, everywhere.boxed().collect(Collectors.toSet())).stream()
                .flatMap(List::stream)
                .toList());
  }

  /** The instructions whose text, with single spaces, begins with a pattern. There must be some. */
  List<Line> matching(String pattern) {
    List<Line> found = all.stream().filter(line -> is(line, pattern)).toList();
    assertThat(found).as(pattern).isNotEmpty();
    return found;
  }

  static boolean is(Line line, String pattern) {
    return line.text().replaceAll(" +", " ").matches("(" + pattern + ").*");
  }

  /** The instruction some places after another, or before it. */
  Line from(Line line, int places) {
    return all.get(all.indexOf(line) + places);
  }

  static void assertOn(List<Line> instructions, String kernel, String text) {
    assertThat(instructions)
        .isNotEmpty()
        .allSatisfy(
            line -> assertThat(lineOf(line)).as("%s", line).isEqualTo(Shapes.line(kernel, text)));
  }

  static int lineOf(Line line) {
    return line.path().isEmpty() ? Frame.NO_LINE : line.path().get(line.path().size() - 1).line();
  }
}
