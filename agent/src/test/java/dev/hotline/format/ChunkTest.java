package dev.hotline.format;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotline.stack.Frame;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChunkTest {
  @Test
  void runsRepeatWhatCameBeforeThemInTheirPart() throws FormatException {
    byte[] runs =
        new Encoder().bytes(ascii("abc")).number(7).number(2).bytes(ascii("!")).toByteArray();

    assertThat(chunk(Chunk.plainPart(ascii("-xy-"), 1, 3), runs).unpack())
        .asString(US_ASCII)
        .isEqualTo("xyabcbcbcbcb!");
  }

  @Test
  void runFromOutsideItsPartOrBeyondItsSizeIsDamage() {
    for (int[] run : new int[][] {{1, 0}, {1, 4}, {Chunk.PART_BYTES - 2, 1}}) {
      Encoder part = new Encoder().bytes(ascii("abc")).number(run[0]).number(run[1]).number(0);

      assertThatThrownBy(chunk(part.toByteArray())::unpack).isInstanceOf(FormatException.class);
    }
  }

  @Test
  void addressThatOtherCodeTookOverLeadsToEachInItsTime() throws FormatException {
    long later = 5 * Sum.SLICE_NANOS;
    WindowBuilder window = new WindowBuilder(0, (address, nanos, stack) -> nanos < later ? 7 : -9);
    for (long nanos : new long[] {later, 0, later - 1, 2 * later}) {
      window.accept(nanos, Event.CPU, "main", new Frame[0], 1, 0x40);
    }
    CodeMap written = new CodeMap();
    written.add(window.build());
    Encoder out = new Encoder();
    written.encode(out);

    CodeMap map = CodeMap.decode(new Decoder(out.toByteArray()));

    assertThat(List.of(-1L, later - 1, later, 3 * later))
        .map(nanos -> map.codeOf(0x40, nanos, new Frame[0]))
        .containsExactly(7L, 7L, -9L, -9L);
    assertThat(map.codeOf(0x41, 0, new Frame[0])).isEqualTo(Sum.NONE);
  }

  private static Chunk chunk(byte[]... parts) {
    return new Chunk(Map.of(Event.CPU, 1L), 0, new CodeMap(), List.of(parts));
  }

  private static byte[] ascii(String text) {
    return text.getBytes(US_ASCII);
  }
}
