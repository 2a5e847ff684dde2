package dev.hotline.cli.damage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.attribution.RecordedKernels;
import dev.hotline.annotator.jit.BusyStory;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.cli.fixture.Workspace;
import dev.hotline.format.Block;
import dev.hotline.format.Counts;
import dev.hotline.format.MethodCounts;
import dev.hotline.format.ProfileWriter;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamagedProfileTest {
  private static Workspace project;
  private static byte[] story;
  private static List<byte[]> kernels;

  private final Trial trial = new Trial(project);

  @BeforeAll
  static void record(@TempDir Path directory) throws IOException {
    project = new Workspace(directory.resolve("project"));
    String given = System.getProperty("profile");
    story = given == null ? BusyStory.profile(project) : Files.readAllBytes(Path.of(given));
    kernels = RecordedKernels.profiles(project.root());
  }

  @Test
  void aProfileThatIsCutAnywhereSaysSoInEveryView() throws IOException {
    project.write(Trial.WHOLE, story);
    trial.repeat(
        40,
        (random, label) -> {
          project.write(Trial.INPUT, Arrays.copyOf(story, random.nextInt(story.length)));
          Outcome outcome = trial.anyView(random, label);
          // Only a cut just after the end of the first run leaves a whole profile.
          if (outcome.exit() == 0 && !outcome.err().contains("cut short")) {
            assertThat(project.hotline("report", Trial.INPUT).out()).doesNotContain("2 runs");
          }
        });
  }

  @Test
  void aChangedByteIsNoticedInEveryView() throws IOException {
    project.write(Trial.WHOLE, story);
    trial.repeat(
        30,
        (random, label) -> {
          byte[] bytes = story.clone();
          bytes[random.nextInt(12, bytes.length)] ^= (byte) random.nextInt(1, 256);
          project.write(Trial.INPUT, bytes);
          Outcome outcome = trial.anyView(random, label);
          if (outcome.exit() == 0) {
            assertThat(outcome.err()).as(label).contains("damaged");
          }
        });
  }

  @Test
  void damageThatPassesTheCrcsToTheJitLogAndTheCounts() throws IOException {
    damagePayloads(List.of(story));
  }

  @Test
  void damageThatPassesTheCrcsToMachineCodeAndClassFiles() throws IOException {
    damagePayloads(kernels);
  }

  @Test
  void damageThatPassesTheCrcsToChunksAndCopiedCode() throws IOException {
    Path fixture = Path.of("../../agent/src/test/resources/dev/hotline/format/version-2.hex");
    damagePayloads(List.of(HexFormat.of().parseHex(Files.readString(fixture).replace("\n", ""))));
  }

  private void damagePayloads(List<byte[]> profiles) throws IOException {
    List<Outcome> outcomes = new ArrayList<>();
    trial.repeat(
        80,
        (random, label) ->
            outcomes.add(damagePayloads(Damage.pick(profiles, random), random, label)));

    assertThat(
            outcomes.stream().filter(it -> it.exit() == 0 && !it.err().contains("damaged")).count())
        .as("tries whose damage got past the decoders")
        .isGreaterThan(outcomes.size() / 5);
  }

  private Outcome damagePayloads(byte[] whole, Random random, String label) throws IOException {
    Blocks blocks = new Blocks(whole);
    for (int blows = random.nextInt(1, 5); blows > 0; blows--) {
      blocks.damage(random);
    }
    project.write(Trial.WHOLE, whole);
    project.write(Trial.INPUT, blocks.toBytes());
    return trial.anyView(random, label);
  }

  @Test
  void anyNumbersAsTheTotalsAndTheCounts() throws IOException {
    project.write(Trial.WHOLE, story);
    List<Long> edges = List.of(0L, 1L, 1_000_000_000L, (1L << 56) - 1, Long.MAX_VALUE - 1);
    trial.repeat(
        30,
        (random, label) -> {
          LongSupplier any = () -> Damage.pick(edges, random);
          Method method = new Method("ray.Trace", "shade", "(J)J");
          MethodCounts counts =
              new MethodCounts(
                  0,
                  method,
                  any.getAsLong(),
                  any.getAsLong() >> 7,
                  Map.of(28, any.getAsLong() >> 7));
          append(
              new Counts(List.of(counts), Map.of()),
              new Status(any.getAsLong(), any.getAsLong(), any.getAsLong(), any.getAsLong(), true),
              new Run().with(Fact.ENGINE, random.nextBoolean() ? "ctimer" : "cpu-clock"));
          trial.anyView(random, label);
        });
  }

  /** Writes the story as the input, with more blocks for its first run. */
  private static void append(Block... blocks) throws IOException {
    Path input = project.write(Trial.INPUT, story);
    try (ProfileWriter out = new ProfileWriter(input, new Blocks(story).firstRecording())) {
      for (Block block : blocks) {
        out.write(block);
      }
    }
  }

  @Test
  void anyTextAsAnyFact() throws IOException {
    project.write(Trial.WHOLE, story);
    trial.repeat(
        40,
        (random, label) -> {
          Run facts = new Run();
          for (Fact fact : Fact.values()) {
            facts =
                random.nextInt(4) > 0 ? facts : facts.with(fact, Damage.pick(Damage.WORDS, random));
          }
          append(facts);
          trial.anyView(random, label);
        });
  }
}
