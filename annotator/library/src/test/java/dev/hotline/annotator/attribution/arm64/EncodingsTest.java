package dev.hotline.annotator.attribution.arm64;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hotline.annotator.attribution.RecordedKernels;
import dev.hotline.annotator.profile.Profile;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EncodingsTest {
  private static final int WORDS_PER_ROW = 200 * Integer.getInteger("effort", 1);

  @BeforeEach
  void needsTheReference() throws InterruptedException {
    assumeTrue(Objdump.isInstalled(), "there is no " + Objdump.PROGRAM);
  }

  @Test
  void everyRecordedInstructionIsKnownAndReadsAsGnuDoes() throws Exception {
    ByteArrayOutputStream code = new ByteArrayOutputStream();
    for (Profile kernel : RecordedKernels.onArm64()) {
      kernel.recordings().get(0).code().values().stream()
          .map(Objdump::instructionsOf)
          .forEach(code::writeBytes);
    }

    Objdump.Verdict verdict = Objdump.compare(code.toByteArray());

    assertThat(verdict.different()).isEmpty();
    assertThat(verdict.unknown()).isEmpty();
    assertThat(verdict.same()).isEqualTo(code.size() / Instruction.BYTES).isGreaterThan(3000);
  }

  /** Fields of all zeros or all ones choose the aliases, so they come up more than by chance. */
  @Test
  void everyRowReadsAsGnuDoes() throws Exception {
    Random random = new Random(Long.getLong("seed", 1));
    List<Encodings.Row> rows = new Encodings().rows();
    ByteBuffer code = ByteBuffer.allocate(rows.size() * WORDS_PER_ROW * Instruction.BYTES);
    for (Encodings.Row row : rows) {
      for (int count = 0; count < WORDS_PER_ROW; count++) {
        int free = random.nextInt();
        for (int field : new int[] {31, 31 << 5, 63 << 10, 31 << 16}) {
          int choice = random.nextInt(8);
          free = choice == 0 ? free | field : choice == 1 ? free & ~field : free;
        }
        code.order(ByteOrder.LITTLE_ENDIAN).putInt(row.value() | free & ~row.fixed());
      }
    }

    Objdump.Verdict verdict = Objdump.compare(code.array());

    assertThat(verdict.different()).isEmpty();
    assertThat(verdict.same()).isGreaterThan(rows.size() * WORDS_PER_ROW * 3 / 4);
  }
}
