package dev.hotline.format;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

class ProfileReaderTest {
  private Path file;
  private List<String> written;
  private List<Long> ends;
  private List<String> read;

  @BeforeTry
  void createProfile() throws IOException {
    file = Files.createTempDirectory("profile").resolve("profile.hotline");
    ProfileFile.create(file);
    written = new ArrayList<>();
    ends = new ArrayList<>();
  }

  @AfterTry
  void removeProfile() throws IOException {
    Files.delete(file);
    Files.delete(file.getParent());
  }

  @Property(seed = "1", tries = 100)
  void blocksOfInterleavedRecordingsComeBackAsWritten(@ForAll long seed) throws IOException {
    write(new Random(seed));

    assertThat(read()).isZero();
    assertThat(read).isEqualTo(written);
  }

  @Property(seed = "1", tries = 2)
  void everyPrefixOpensUpToItsLastWholeBlock(@ForAll long seed) throws IOException {
    write(new Random(seed));
    byte[] bytes = Files.readAllBytes(file);

    for (int length = 0; length <= bytes.length; length++) {
      Files.write(file, Arrays.copyOf(bytes, length));
      if (length < ProfileFile.HEADER_BYTES) {
        assertThatExceptionOfType(FormatException.class).isThrownBy(this::read);
      } else {
        int whole = blocksBefore(length);
        assertThat(read()).isEqualTo(length - startOf(whole));
        assertThat(read).isEqualTo(written.subList(0, whole));
      }
    }
  }

  @Property(seed = "1", tries = 300)
  void damageCostsOnlyTheBlockThatItHits(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    write(random);
    byte[] bytes = Files.readAllBytes(file);
    int position = random.nextInt(ProfileFile.HEADER_BYTES, bytes.length);
    bytes[position] ^= (byte) random.nextInt(1, 256);
    Files.write(file, bytes);

    int hit = blocksBefore(position);
    assertThat(read()).isEqualTo(ends.get(hit) - startOf(hit));
    written.remove(hit);
    assertThat(read).isEqualTo(written);
  }

  @Property(seed = "1", tries = 500)
  void wrongPayloadUnderARightChecksumIsLeftOutOrIsSafeToWalk(@ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    for (Block block : Blocks.oneOfEach(random)) {
      Encoder encoder = new Encoder();
      block.encode(encoder);
      byte[] payload = encoder.toByteArray();
      payload[random.nextInt(payload.length)] = (byte) random.nextInt();
      Files.write(file, framed(block.type().ordinal(), 1, payload), APPEND);
    }
    write(random);

    read();

    assertThat(read).endsWith(written.toArray(String[]::new));
  }

  @Example
  void writerKilledInMidBlockDoesNotHideThoseThatLivedOn() throws IOException {
    byte[] half = Arrays.copyOf(framed(0, 9, new byte[200_000]), 70_000);
    Files.write(file, half, APPEND);
    write(new Random(1));

    assertThat(read()).isEqualTo(half.length);
    assertThat(read).isEqualTo(written);
  }

  @Example
  void unknownBlockTypeIsSkippedAndIsNoDamage() throws IOException {
    Files.write(file, framed(0xFFFF, 1, new byte[] {1, 2, 3}), APPEND);
    write(new Random(1));

    assertThat(read()).isZero();
    assertThat(read).isEqualTo(written);
  }

  @Example
  void newerVersionIsRefusedByName() throws IOException {
    int newer = ProfileFile.VERSION + 1;
    Files.write(file, ByteBuffer.wrap(Files.readAllBytes(file)).putInt(8, newer).array());

    assertThatExceptionOfType(FormatException.class)
        .isThrownBy(this::read)
        .withMessageContainingAll("format version " + newer, "upgrade Hotline");
  }

  /** Two writers take turns at the one file. */
  private void write(Random random) throws IOException {
    long[] ids = {random.nextLong(), random.nextLong()};
    try (ProfileWriter first = new ProfileWriter(file, ids[0]);
        ProfileWriter second = new ProfileWriter(file, ids[1])) {
      for (Block block : Blocks.oneOfEach(random)) {
        int turn = written.size() % 2;
        (turn == 0 ? first : second).write(block);
        written.add(ids[turn] + Blocks.describe(block));
        ends.add(Files.size(file));
      }
    }
  }

  private long read() throws IOException {
    read = new ArrayList<>();
    return ProfileReader.read(file, id -> block -> read.add(id + Blocks.describe(block)));
  }

  private int blocksBefore(long position) {
    return (int) ends.stream().filter(end -> end <= position).count();
  }

  private long startOf(int block) {
    return block == 0 ? ProfileFile.HEADER_BYTES : ends.get(block - 1);
  }

  private static byte[] framed(int type, long recording, byte[] payload) {
    byte[] block = new byte[Framing.HEADER_BYTES + payload.length];
    System.arraycopy(payload, 0, block, Framing.HEADER_BYTES, payload.length);
    Framing.frame(type, recording, block, block.length);
    return block;
  }
}
