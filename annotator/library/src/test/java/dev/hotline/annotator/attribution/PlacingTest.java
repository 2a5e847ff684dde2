package dev.hotline.annotator.attribution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.hotline.annotator.attribution.Disassembler.Line;
import dev.hotline.annotator.attribution.blame.Blame;
import dev.hotline.annotator.attribution.blame.Share;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Progress;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.Sum;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where the recorded samples end up. */
class PlacingTest {
  private static final double WORST_KERNEL = 0.12;

  static Stream<Arguments> specimens() {
    return Stream.of("17", "25")
        .flatMap(
            jdk ->
                Stream.concat(
                    Shapes.kernels().stream().map(kernel -> arguments(jdk + "-c2", kernel)),
                    Rerecord.ON_C1.stream().map(kernel -> arguments(jdk + "-c1", kernel))));
  }

  static Stream<Arguments> costed() {
    return specimens().filter(both -> !Shapes.shares((String) both.get()[1]).isEmpty());
  }

  /** The counts by the line of the innermost Java frame. */
  static Map<Integer, Long> byLine(Profile profile) {
    Map<Integer, Long> counts = new TreeMap<>();
    for (Sample sample : profile.samples()) {
      List<Frame> java = new SampledStack(profile.stacks(), sample.stack()).java();
      counts.merge(java.get(java.size() - 1).line(), sample.count(), Long::sum);
    }
    return counts;
  }

  private static double misplaced(Profile profile, String kernel) {
    Map<Integer, Long> counts = byLine(profile);
    double all = counts.values().stream().mapToLong(count -> count).sum();
    return 1
        - Shapes.shares(kernel).entrySet().stream()
            .mapToDouble(
                due -> Math.min(due.getValue(), counts.getOrDefault(due.getKey(), 0L) / all))
            .sum();
  }

  @ParameterizedTest
  @MethodSource("costed")
  void linesGetTheirKnownShares(String compiler, String kernel) {
    Profile raw = SpecimenText.read(compiler, kernel).profile();

    assertThat(misplaced(Attribution.apply(raw, Progress.NONE), kernel))
        .isLessThanOrEqualTo(WORST_KERNEL)
        .isLessThanOrEqualTo(misplaced(raw, kernel) + 0.03);
  }

  @ParameterizedTest
  @MethodSource("specimens")
  void labelsDoNotDependOnTheOrderOfAsking(String compiler, String kernel) {
    Specimen specimen = SpecimenText.read(compiler, kernel);
    List<Integer> order =
        new ArrayList<>(
            IntStream.range(0, specimen.decode().orElseThrow().code().size()).boxed().toList());
    Map<Integer, String> forwards = labels(specimen, order);

    Collections.reverse(order);
    assertThat(labels(specimen, order)).isEqualTo(forwards);
    Collections.shuffle(order, new Random(1));
    assertThat(labels(specimen, order)).isEqualTo(forwards);
  }

  static Map<Integer, String> labels(Specimen specimen, List<Integer> order) {
    Nmethod nmethod = specimen.decode().orElseThrow();
    Map<Integer, String> labels = new TreeMap<>();
    order.forEach(index -> labels.put(index, nmethod.labelOf(index).toString()));
    return labels;
  }

  private static double shareOn(Specimen specimen, List<Line> instructions) {
    List<Long> addresses = instructions.stream().map(Line::address).toList();
    return Attribution.apply(specimen.profile(), Progress.NONE).samples().stream()
            .filter(sample -> addresses.contains(sample.address()))
            .mapToDouble(Sample::count)
            .sum()
        / specimen.samples();
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2", "17-c1", "25-c1"})
  void skidMovesASampleBackToTheLoadThatMissed(String compiler) {
    Specimen specimen = SpecimenText.read(compiler, "Misses");

    assertThat(shareOn(specimen, Listing.of(specimen).matching("mov .*\\*4"))).isGreaterThan(0.9);
  }

  /** Most of these samples are at joins that a root falls into, and that a jump leads to. */
  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void skidAtAJumpTargetGoesToTheSideThatRanAndStalled(String compiler) {
    Specimen specimen = SpecimenText.read(compiler, "Branches");

    assertThat(shareOn(specimen, Listing.of(specimen).matching("jmp"))).isLessThan(WORST_KERNEL);
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void skidAtAJumpTargetFavoursTheSideWithSamples(String compiler) {
    Specimen specimen = SpecimenText.read(compiler, "Branches");
    Listing listing = Listing.of(specimen);
    Nmethod code = specimen.decode().orElseThrow();
    Line leaving =
        listing.matching("jmp").stream()
            .filter(line -> Listing.is(listing.from(line, -1), "vsqrtsd"))
            .findFirst()
            .orElseThrow();
    int jump = code.indexAt(leaving.address());
    int join = code.code().target(jump);

    for (int hot : List.of(jump, join - 1)) {
      long[] samples = new long[code.code().size()];
      samples[hot] = 100_000;
      samples[join] = 1;
      List<Share> shares = new Blame(code.steps(), samples, false).culprits(join);
      assertThat(Collections.max(shares, Comparator.comparingDouble(Share::likelihood)).index())
          .isEqualTo(hot);
    }
  }

  /** What falls into the head of a loop runs once, and what jumps there runs every time. */
  @Test
  void skidAtALoopsHeadGoesToTheJumpBack() {
    Specimen specimen = SpecimenText.read("25-c2", "Misses");
    Listing code = Listing.of(specimen);
    Line back = code.matching("jl ").get(0);
    int head = (int) (Long.decode(back.text().split(" +")[1]) - specimen.address);
    Frame answer = specimen.records.tailMap(head).values().iterator().next().get(0);
    Frame sampled = new Frame(answer.method(), answer.bci(), answer.line(), FrameKind.C2);
    specimen.hits.add(new Specimen.Hit(1000, head, List.of(sampled)));

    assertThat(shareOn(specimen, List.of(back)) * specimen.samples()).isGreaterThan(950);
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2", "17-c1", "25-c1"})
  void stubCallsGiveAStubsSamplesToTheCallsThatLeadThere(String compiler) {
    Specimen specimen = SpecimenText.read(compiler, "Exponentials");
    double inStubs =
        specimen.hits.stream()
            .filter(hit -> hit.offset() == Specimen.IN_STUB)
            .mapToDouble(Specimen.Hit::count)
            .sum();
    List<Line> calls =
        Listing.of(specimen).all().stream().filter(l -> l.callee().matches("(?i).*exp")).toList();

    assertThat(inStubs).isGreaterThan(specimen.samples() / 2.0);
    assertThat(shareOn(specimen, calls) * specimen.samples())
        .isGreaterThanOrEqualTo(inStubs * 0.99);
  }

  @Test
  void apportionmentDealsSingleSamplesAsFairlyAsManyAtOnce() {
    List<Share> shares = List.of(new Share(0, 0.5), new Share(1, 3), new Share(2, 1.5));
    Apportionment singly = new Apportionment(shares);
    long[] sums = new long[3];
    for (int i = 0; i < 1000; i++) {
      long[] dealt = singly.deal(1);
      assertThat(dealt).containsOnly(0, 1).containsOnlyOnce(1);
      IntStream.range(0, 3).forEach(share -> sums[share] += dealt[share]);
    }

    assertThat(new Apportionment(shares).deal(1000)).containsExactly(100, 600, 300);
    assertThat(sums[0]).isCloseTo(100, within(1L));
    assertThat(sums[1]).isCloseTo(600, within(1L));
  }

  @Test
  void aSampleInAStubIsNotGivenToCodeOfAnotherTier() {
    Specimen specimen = SpecimenText.read("17-c1", "Exponentials");
    specimen.hits.replaceAll(
        hit -> {
          List<Frame> frames = new ArrayList<>(hit.frames());
          Frame java = frames.get(0);
          frames.set(0, new Frame(java.method(), java.bci(), java.line(), FrameKind.C2));
          return hit.offset() == Specimen.IN_STUB
              ? new Specimen.Hit(hit.count(), hit.offset(), frames)
              : hit;
        });

    Profile placed = Attribution.apply(specimen.profile(), Progress.NONE);

    assertThat(placed.samples())
        .filteredOn(sample -> new SampledStack(placed.stacks(), sample.stack()).isInCall())
        .isNotEmpty()
        .allMatch(sample -> sample.code() == Sum.NONE);
  }
}
