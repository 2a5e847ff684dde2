package dev.hotline.cli.damage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.cli.fixture.Outcome;
import dev.hotline.cli.fixture.Workspace;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import jdk.jfr.Recording;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * JFR has no checksums, so all damage reaches the parser. The recording differs from run to run.
 */
class DamagedJfrTest {
  private static final int HEADER_BYTES = 68;
  private static final int SIZE = 8;
  private static final int METADATA = 24;

  private static final List<String> EVENTS = List.of("wall", "alloc", "lock");

  private static Workspace project;
  private static byte[] whole;

  private final Trial trial = new Trial(project);

  @BeforeAll
  static void record(@TempDir Path directory) throws IOException {
    project = new Workspace(Files.createDirectory(directory.resolve("project")));
    if (System.getProperty("jfr") == null) {
      recordThisJvm();
    } else {
      Files.copy(Path.of(System.getProperty("jfr")), project.path(Trial.WHOLE));
    }
    whole = Files.readAllBytes(project.path(Trial.WHOLE));
  }

  private static void recordThisJvm() throws IOException {
    do {
      try (Recording recording = new Recording()) {
        recording.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(5));
        List.of("ActiveSetting", "JVMInformation", "CPUInformation", "ObjectAllocationInNewTLAB")
            .forEach(event -> recording.enable("jdk." + event));
        List.of("Compilation", "CompilerInlining", "Deoptimization")
            .forEach(event -> recording.enable("jdk." + event));
        recording.start();
        TreeMap<String, Integer> work = new TreeMap<>();
        for (int i = 0; i < 300_000; i++) {
          work.merge("key" + i % 1000, 1, Integer::sum);
        }
        recording.stop();
        recording.dump(project.path(Trial.WHOLE));
      }
    } while (project.hotline("export", Trial.WHOLE).exit() != 0);
  }

  @Test
  void aRecordingThatIsCutAnywhereIsReadUpToItsLastWholeChunk() throws IOException {
    String once = project.hotline("export", Trial.WHOLE).out();
    byte[] twice = ByteBuffer.allocate(2 * whole.length).put(whole).put(whole).array();
    trial.repeat(
        20,
        (random, label) -> {
          int cut = random.nextInt(1, random.nextBoolean() ? HEADER_BYTES + 9 : whole.length);
          project.write(Trial.INPUT, Arrays.copyOf(whole, cut));
          trial.run(label, "export", Trial.INPUT).assertFailed(1, Trial.INPUT);

          project.write(Trial.INPUT, Arrays.copyOf(twice, whole.length + cut));
          Outcome outcome = trial.run(label, "export", Trial.INPUT);
          assertThat(outcome.out()).isEqualTo(once);
          assertThat(outcome.err()).contains("cut short");
        });
  }

  @Test
  void damageAnywhere() throws IOException {
    trial.repeat(
        60,
        (random, label) -> {
          byte[] bytes = whole.clone();
          for (int blows = 1 << random.nextInt(4); blows > 0; blows--) {
            damage(bytes, random);
          }
          project.write(Trial.INPUT, bytes);
          if (random.nextInt(4) == 0) {
            trial.run(label, "report", "--event", Damage.pick(EVENTS, random), Trial.INPUT);
          } else {
            trial.anyView(random, label);
          }
        });
  }

  /** Counts and lengths lie thickest at the start of an event, whichever size it has. */
  private static void damage(byte[] bytes, Random random) {
    int metadata = (int) ByteBuffer.wrap(whole).getLong(METADATA);
    int start =
        switch (random.nextInt(8)) {
          case 0 -> random.nextInt(HEADER_BYTES);
          case 1 -> metadata;
          case 2, 3, 4 -> anyEvent(random);
          default -> random.nextInt(bytes.length);
        };
    Damage.overwrite(bytes, start, Math.min(bytes.length, start + 32), random);
  }

  /** As often a constant pool, whose type is 1, as any other. */
  private static int anyEvent(Random random) {
    boolean pool = random.nextBoolean();
    int chosen = HEADER_BYTES;
    for (int start = HEADER_BYTES, seen = 0; start < ByteBuffer.wrap(whole).getLong(SIZE); ) {
      int size = 0;
      int at = start;
      do {
        size |= (whole[at] & 0x7F) << 7 * (at - start);
      } while (whole[at++] < 0);
      if ((whole[at] == 1) == pool && random.nextInt(++seen) == 0) {
        chosen = start;
      }
      start += size;
    }
    return chosen;
  }

  @Test
  void aChunkOverTheLimitIsNotRead() throws IOException {
    long size = (1L << 30) + 1;
    byte[] header = ByteBuffer.wrap(Arrays.copyOf(whole, HEADER_BYTES)).putLong(SIZE, size).array();
    try (RandomAccessFile sparse =
        new RandomAccessFile(project.write("big", header).toFile(), "rw")) {
      sparse.seek(size);
      sparse.write(whole);
    }
    Outcome outcome = trial.run("a big chunk", "export", "big");

    assertThat(outcome.out()).isEqualTo(project.hotline("export", Trial.WHOLE).out());
    assertThat(outcome.err()).contains("only its whole chunks are read");
    trial.assertNoFault();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aStackOverTheLimitCostsItsChunk(int over) throws IOException {
    byte[] deep = DeepJfrStack.addedTo(whole, 100_000 + over);
    project.write(
        "deep", ByteBuffer.allocate(deep.length + whole.length).put(deep).put(whole).array());

    Outcome outcome = trial.run("a deep stack", "report", "--format", "json", "deep");

    long once =
        project.hotline("report", "--format", "json", Trial.WHOLE).json().get("samples").asLong();
    assertThat(outcome.json().get("samples").asLong()).isEqualTo(over > 0 ? once : 2 * once + 1);
    assertThat(outcome.err().contains("damaged")).as(outcome.err()).isEqualTo(over > 0);
    trial.assertNoFault();
  }
}
