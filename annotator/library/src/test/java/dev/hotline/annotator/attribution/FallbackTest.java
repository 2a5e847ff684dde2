package dev.hotline.annotator.attribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.profile.Placement;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Progress;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bad evidence leaves the JVM's lines, and no evidence loses or invents a sample. */
class FallbackTest {
  private static final int DAMAGES = Integer.getInteger("damages", 12);

  private final Specimen specimen = SpecimenText.read("25-c2", "Multiplies");

  @BeforeEach
  void wholeEvidenceWouldMoveTheSamples() {
    Profile raw = specimen.profile();
    assertThat(PlacingTest.byLine(Attribution.apply(raw, Progress.NONE)))
        .isNotEqualTo(PlacingTest.byLine(raw));
  }

  private static void assertLeftAsGiven(Profile raw) {
    Profile placed = Attribution.apply(raw, Progress.NONE);
    assertThat(PlacingTest.byLine(placed)).isEqualTo(PlacingTest.byLine(raw));
    assertThat(placed.samples()).allMatch(sample -> sample.placement() == Placement.JVM);
  }

  static void assertNothingLost(Profile raw) {
    List<Sample> placed = Attribution.apply(raw, Progress.NONE).samples();
    assertThat(placed.stream().mapToLong(Sample::count).sum())
        .isEqualTo(raw.samples().stream().mapToLong(Sample::count).sum());
    assertThat(placed.stream().mapToLong(Sample::weight).sum())
        .isEqualTo(raw.samples().stream().mapToLong(Sample::weight).sum());
  }

  @Test
  void codeThatDoesNotDecode() {
    Arrays.fill(specimen.bytes, 40, 60, (byte) 0x06);
    assertLeftAsGiven(specimen.profile());
  }

  @Test
  void codeOfNoBytes() {
    specimen.bytes = new byte[0];
    assertLeftAsGiven(specimen.profile());
  }

  @Test
  void anotherProcessor() {
    specimen.run = specimen.run.with(Fact.ARCH, "riscv64");
    assertLeftAsGiven(specimen.profile());
  }

  @Test
  void missingClassBytes() {
    specimen.classes.clear();
    assertLeftAsGiven(specimen.profile());
  }

  @ParameterizedTest
  @ValueSource(strings = {"long k = (high | 5) + sink;", "\nlong k = high | 5;"})
  void classBytesThatAreNotWhatTheJvmRan(String edit, @TempDir Path directory) throws IOException {
    String source = Files.readString(Shapes.SOURCE).replace("long k = high | 5;", edit);
    Path edited = Files.writeString(directory.resolve("Shapes.java"), source);
    specimen.classes.clear();
    specimen.classes.addAll(Shapes.compile(edited, directory.resolve("classes")));
    assertLeftAsGiven(specimen.profile());
  }

  @Test
  void anInlinedMethodThatWasRewrittenKeepsItsSamples() {
    Specimen inlining = SpecimenText.read("25-c2", "InlinedCalls");
    inlining.methods.replaceAll((m, length) -> m.equals(inlining.method()) ? length : length + 3);
    Profile placed = Attribution.apply(inlining.profile(), Progress.NONE);

    int twice = Shapes.line("InlinedCalls", "cost 2");
    long given =
        inlining.hits.stream()
            .filter(
                hit -> hit.frames().stream().anyMatch(frame -> frame.kind() == FrameKind.INLINED))
            .mapToLong(Specimen.Hit::count)
            .sum();
    assertThat(given).isPositive();
    assertThat(PlacingTest.byLine(placed).get(twice))
        .isEqualTo(PlacingTest.byLine(inlining.profile()).get(twice));
    assertThat(
            placed.samples().stream()
                .filter(sample -> sample.placement() == Placement.JVM)
                .mapToLong(Sample::count)
                .sum())
        .isGreaterThanOrEqualTo(given);
  }

  @ParameterizedTest
  @ValueSource(strings = {"25-c2/Divides", "17-c2/Multiplies"})
  void anAddressBeyondTheCodeOfItsId(String name) {
    Specimen other = SpecimenText.read(name.split("/")[0], name.split("/")[1]);
    other.hits.clear();
    other.hits.addAll(specimen.hits);
    // The code of the same method that came later has its instructions elsewhere.
    other.hits.replaceAll(hit -> new Specimen.Hit(hit.count(), hit.offset() + 5000, hit.frames()));
    assertLeftAsGiven(other.profile());
  }

  @Test
  void aStackThatTheCodesRecordsWouldNotHaveGiven() {
    specimen.hits.replaceAll(hit -> at(hit, 9999));
    assertLeftAsGiven(specimen.profile());
  }

  /** A frame at its entry has read no record, so only its method shows that other code ran. */
  @Test
  void theEntryOfAnotherMethod() {
    Specimen other = SpecimenText.read("25-c2", "Divides");
    other.hits.clear();
    specimen.hits.forEach(hit -> other.hits.add(at(hit, 0)));
    assertLeftAsGiven(other.profile());
  }

  private static Specimen.Hit at(Specimen.Hit hit, int bci) {
    Frame frame = hit.frames().get(0);
    return new Specimen.Hit(
        hit.count(),
        hit.offset(),
        List.of(new Frame(frame.method(), bci, frame.line(), frame.kind())));
  }

  @Test
  void anIdOfCodeThatWasNotStored() {
    Profile raw = specimen.profile();
    assertLeftAsGiven(raw.with(raw.stacks(), altered(raw, 1, 1)));
  }

  @Test
  void aWeightWithNoCount() {
    Profile raw = specimen.profile();
    assertNothingLost(raw.with(raw.stacks(), altered(raw, 0, 0)));
  }

  private static List<Sample> altered(Profile raw, long idOffset, long countFactor) {
    return raw.samples().stream()
        .map(
            s ->
                new Sample(
                    0,
                    s.role(),
                    s.stack(),
                    s.code() + idOffset,
                    s.address(),
                    s.count() * countFactor,
                    s.weight(),
                    s.placement()))
        .toList();
  }

  @Test
  void recordsOfAnotherMethod() {
    Method other = new Method("Other", "run", "()V");
    specimen.records.replaceAll((at, old) -> List.of(new Frame(other, 9999, 1, FrameKind.JAVA)));
    assertThat(specimen.decode()).isEmpty();
    assertLeftAsGiven(specimen.profile());
  }

  @Test
  void recordsThatAreInlinedWithoutEnd() {
    int last = specimen.records.lastKey();
    specimen.records.put(last, Collections.nCopies(50_000, specimen.records.get(last).get(0)));
    assertLeftAsGiven(specimen.profile());
  }

  @ParameterizedTest
  @MethodSource("dev.hotline.annotator.attribution.PlacingTest#specimens")
  void randomDamage(String compiler, String kernel) {
    for (int seed = 0; seed < DAMAGES; seed++) {
      Specimen damaged = SpecimenText.read(compiler, kernel);
      Random random = new Random((compiler + kernel).hashCode() + 1_000_003L * seed);
      for (int blows = 1 + random.nextInt(4); blows > 0; blows--) {
        switch (seed % 3) {
          case 0 -> damaged.bytes[random.nextInt(damaged.bytes.length)] = (byte) random.nextInt();
          case 1 -> damageRecord(damaged, random);
          default -> damaged.classes.replaceAll(type -> damaged(type, random));
        }
      }
      assertNothingLost(damaged.profile());
      if (damaged.decode().isPresent()) {
        assertThat(Listing.of(damaged).all()).hasSize(damaged.decode().orElseThrow().code().size());
      }
    }
  }

  private static void damageRecord(Specimen damaged, Random random) {
    List<Integer> offsets = List.copyOf(damaged.records.keySet());
    List<Method> methods = List.copyOf(damaged.methods.keySet());
    int offset = offsets.get(random.nextInt(offsets.size()));
    List<Frame> frames = new ArrayList<>(damaged.records.get(offset));
    List<Frame> other = damaged.records.get(offsets.get(random.nextInt(offsets.size())));
    Method method = methods.get(random.nextInt(methods.size()));
    switch (random.nextInt(5)) {
      case 0 -> frames.clear();
      case 1 -> frames.addAll(other);
      case 2 -> frames = other;
      case 3 -> frames.add(new Frame(method, random.nextInt(60) - 1, 0, FrameKind.INLINED));
      default -> offset = random.nextInt(damaged.bytes.length + 9);
    }
    damaged.records.put(offset, frames);
  }

  private static ClassBytes damaged(ClassBytes type, Random random) {
    byte[] bytes = type.bytes().clone();
    bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
    return new ClassBytes(type.name(), bytes);
  }
}
