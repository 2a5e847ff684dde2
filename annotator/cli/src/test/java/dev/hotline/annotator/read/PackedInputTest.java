package dev.hotline.annotator.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream.BLOCKSIZE;
import net.jpountz.lz4.LZ4FrameOutputStream.FLG;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Recordings as people download and mail them. */
class PackedInputTest extends InWorkspace {
  private byte[] plain;

  @BeforeEach
  void record() throws IOException {
    plain = new WrittenJfr(0).add("jdk.ExecutionSample", 7, "a.B.f:3").bytes();
  }

  private static byte[] pack(String how, byte[] content) throws IOException {
    if (how.equals("zip")) {
      return zip(Map.of("any name", content));
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        how.equals("gz")
            ? new GZIPOutputStream(bytes)
            : // With a checksum, as the lz4 command writes it.
            new LZ4FrameOutputStream(
                bytes,
                BLOCKSIZE.SIZE_64KB,
                FLG.Bits.BLOCK_INDEPENDENCE,
                FLG.Bits.CONTENT_CHECKSUM)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }

  private static byte[] zip(Map<String, byte[]> entries) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        out.putNextEntry(new ZipEntry(entry.getKey()));
        out.write(entry.getValue());
      }
    }
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "lz4", "zip"})
  void aPackedFileIsAsThePlainOneUnderAnyName(String how) throws IOException {
    project.write("plain.jfr", plain);
    project.write("named.jfr", pack(how, plain));
    project.write("runs/a.jfr." + how, pack(how, pack("gz", plain)));
    Path own = new Recorded().add(3, "A.f:1").writeTo(project.path("own"));
    project.write("own." + how, pack(how, Files.readAllBytes(own)));

    assertThat(jsonReport("plain.jfr").selves()).isEqualTo(Map.of("a/B.java:3", 7L));
    assertThat(jsonReport("named.jfr").out())
        .isEqualTo(jsonReport("runs").out())
        .isEqualTo(jsonReport("plain.jfr").out());
    assertThat(jsonReport("own." + how).out()).isEqualTo(jsonReport("own").out());
    hotline("export", "-o", "runs/a.jfr." + how, "own").assertFailed(1, "will not overwrite");
  }

  @Test
  void aZipGivesAllItsRecordingsAndADirectoryNoCopyTwice() throws IOException {
    project.write(
        "all.zip",
        zip(
            Map.of(
                "a.jfr",
                plain,
                "\u00e9/b.jfr.gz",
                pack("gz", plain),
                "__MACOSX/._a.jfr",
                new byte[9],
                "notes.txt",
                new byte[9])));
    project.write("runs/a.jfr", plain);
    project.write("runs/a.jfr.gz", pack("gz", plain));
    project.write("none.zip", zip(Map.of("a.txt", plain, "b.txt", plain)));

    assertThat(jsonReport("all.zip").selves()).isEqualTo(Map.of("a/B.java:3", 14L));
    assertThat(jsonReport("runs").selves()).isEqualTo(Map.of("a/B.java:3", 7L));
    hotline("report", "none.zip").assertFailed(1, "none.zip holds no");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "lz4", "zip"})
  void damageIsNeverSilent(String how) throws IOException {
    byte[] packed = pack(how, plain);
    Random random = new Random(1);
    for (int trial = 0; trial < 40; trial++) {
      byte[] bad =
          trial % 2 == 0
              ? Arrays.copyOf(packed, 1 + random.nextInt(packed.length - 1))
              : packed.clone();
      if (trial % 2 == 1) {
        bad[random.nextInt(bad.length)] ^= (byte) (1 + random.nextInt(255));
      }
      project.write("bad", bad);
      Outcome outcome = jsonReport("bad");
      if (outcome.exit() == 0) {
        assertThat(outcome.selves()).isEqualTo(Map.of("a/B.java:3", 7L));
      } else {
        outcome.assertFailed(1, "bad");
      }
    }
  }

  @Test
  void aZipsChecksumIsChecked() throws IOException {
    byte[] zip = pack("zip", plain);
    int directory = new String(zip, ISO_8859_1).lastIndexOf("PK\1\2");
    zip[directory + 16] ^= 1;
    project.write("a.zip", zip);

    hotline("report", "a.zip").assertFailed(1, "a.zip", "checksum");
  }

  @Test
  void whatUnpacksToFarMoreThanARecordingIsRefusedAndLeavesNothing() throws IOException {
    project.write("huge.jfr", pack("gz", Arrays.copyOf(plain, 70 << 20)));
    project.write("z.jfr", new byte[] {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD, 0});

    hotline("report", "huge.jfr").assertFailed(1, "more than the limit of 64");
    hotline("report", "z.jfr").assertFailed(1, "zstd -d");
    assertThat(
            new File(System.getProperty("java.io.tmpdir"))
                .listFiles((dir, name) -> name.startsWith("hotline-unpacked")))
        .noneMatch(file -> file.length() > 60 << 20);
  }
}
