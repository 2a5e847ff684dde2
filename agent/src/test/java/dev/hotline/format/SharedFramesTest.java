package dev.hotline.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;

class SharedFramesTest {
  private final SharedFrames shared = new SharedFrames();

  @Test
  void equalFramesAreOneObjectAndOthersAreNot() {
    Frame frame = frame("größe", Frame.NO_BCI, 7, FrameKind.C2);

    assertThat(frame).isEqualTo(new Frame(new Method("a.B", "größe", "()V"), -1, 7, FrameKind.C2));
    assertThat(frame("größe", Frame.NO_BCI, 7, FrameKind.C2)).isSameAs(frame);
    assertThat(
            List.of(
                frame("size", Frame.NO_BCI, 7, FrameKind.C2),
                frame("größe", 0, 7, FrameKind.C2),
                frame("größe", Frame.NO_BCI, 8, FrameKind.C2),
                frame("größe", Frame.NO_BCI, 7, FrameKind.C1)))
        .doesNotContain(frame);
  }

  @Test
  void namesWithOneChecksumStayApart() {
    List<String> twins = namesWithOneChecksum();

    for (String name : List.of(twins.get(0), twins.get(1), twins.get(0), twins.get(1), "next")) {
      assertThat(frame(name, 0, 1, FrameKind.C1).method().name()).isEqualTo(name);
    }
  }

  private static List<String> namesWithOneChecksum() {
    Map<Long, String> seen = new HashMap<>();
    for (Random random = new Random(1); ; ) {
      String name = Long.toHexString(random.nextLong() | Long.MIN_VALUE);
      CRC32C checksum = new CRC32C();
      checksum.update(name.getBytes(UTF_8));
      String earlier = seen.put(checksum.getValue(), name);
      if (earlier != null) {
        return List.of(earlier, name);
      }
    }
  }

  private Frame frame(String name, int bci, int line, FrameKind kind) {
    return shared.frame(shared.method(idOf("a.B"), idOf(name), idOf("()V")), bci, line, kind);
  }

  private int idOf(String name) {
    byte[] bytes = ("<" + name + ">").getBytes(UTF_8);
    return shared.name(bytes, 1, bytes.length - 1);
  }
}
