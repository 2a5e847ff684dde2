package dev.hotline.library;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The libraries that zig has made for every platform. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the build makes no native library there")
class CrossBuildTest {
  private static final Path BUILT = Path.of("target/classes/dev/hotline/lib");
  private static final int ELF_PROCESSOR_AT = 18;
  private static final int SIGNATURE_COMMAND = 0x1D;

  @BeforeEach
  void zigHasBuiltThem() {
    assumeTrue(
        System.getenv("CC") == null
            && Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, "zig"))),
        "zig is not on the PATH, or CC names another compiler");
  }

  @ParameterizedTest
  @CsvSource({"linux-x64, 62", "linux-arm64, 183"})
  void linuxNeedsNoMoreThanGlibc217OrMusl(String platform, short processor) throws IOException {
    ByteBuffer glibc = read(platform + "/libhotline.so").order(ByteOrder.LITTLE_ENDIAN);
    ByteBuffer musl = read(platform + "/libhotline-musl.so").order(ByteOrder.LITTLE_ENDIAN);

    assertThat(glibc.getShort(ELF_PROCESSOR_AT)).isEqualTo(processor);
    assertThat(musl.getShort(ELF_PROCESSOR_AT)).isEqualTo(processor);
    assertThat(find(glibc, "(?<=GLIBC_2\\.)\\d+"))
        .isNotEmpty()
        .allMatch(minor -> Integer.parseInt(minor) <= 17);
    // musl's loader stands in for these three, and for no loader of glibc's.
    assertThat(find(glibc, "[\\w-]+\\.so\\.\\d"))
        .containsOnly("libc.so.6", "libdl.so.2", "libpthread.so.0");
    assertThat(find(musl, "GLIBC_|[\\w-]+\\.so\\.\\d|libc\\.so")).containsOnly("libc.so");
  }

  @ParameterizedTest
  @CsvSource({"0, 0x1000007, false", "1, 0x100000C, true"})
  void macOsHasBothProcessorsInOneFile(int index, int processor, boolean mustBeSigned)
      throws IOException {
    ByteBuffer file = read("macos/libhotline.dylib");
    int row = 8 + 20 * index;
    int offset = file.getInt(row + 8);
    ByteBuffer part = file.slice(offset, file.getInt(row + 12)).order(ByteOrder.LITTLE_ENDIAN);
    List<Integer> commands = new ArrayList<>();
    for (int at = 32; commands.size() < part.getInt(16); at += part.getInt(at + 4)) {
      commands.add(part.getInt(at));
    }

    assertThat(file.getLong(0)).isEqualTo(0xCAFEBABE_00000002L);
    assertThat(offset % (1 << file.getInt(row + 16))).isZero();
    assertThat(part.getInt(0)).isEqualTo(0xFEEDFACF);
    assertThat(part.getInt(4)).isEqualTo(file.getInt(row)).isEqualTo(processor);
    assertThat(part.getInt(8)).isEqualTo(file.getInt(row + 4));
    assertThat(!mustBeSigned || commands.contains(SIGNATURE_COMMAND)).isTrue();
    assertThat(find(part, "/usr/lib/[\\w.]+\\.dylib")).containsOnly("/usr/lib/libSystem.B.dylib");
    assertThat(find(part, "_\\w+"))
        .contains("_JVM_OnLoad", "_Agent_OnAttach", "_Java_dev_hotline_agent_host_Jvmti_bind");
  }

  private static ByteBuffer read(String file) throws IOException {
    return ByteBuffer.wrap(Files.readAllBytes(BUILT.resolve(file)));
  }

  private static List<String> find(ByteBuffer bytes, String pattern) {
    CharSequence text = ISO_8859_1.decode(bytes.duplicate());
    return Pattern.compile(pattern).matcher(text).results().map(MatchResult::group).toList();
  }
}
