package dev.hotline.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CursorTest {
  @Test
  void ninthByteOfANumberHasEightBits() {
    byte[] bytes = new byte[10];
    Arrays.fill(bytes, 0, 9, (byte) 0xFF);
    bytes[9] = 5;
    Cursor in = new Cursor(bytes, 0, null);

    assertThat(in.number()).isEqualTo(-1);
    assertThat(in.number()).isEqualTo(5);
  }

  @Property(seed = "1", tries = 200)
  void skippingAndHashingEndWhereReadingDoes(@ForAll long seed) {
    Random random = new Random(seed);
    byte[] bytes = new byte[9 * 20];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (random.nextInt(128) | (random.nextInt(5) == 0 ? 0 : 0x80));
    }
    Cursor read = new Cursor(bytes, 0, null);
    Cursor skipped = new Cursor(bytes, 0, null);
    Cursor hashed = new Cursor(bytes, 0, null);
    for (int i = 0; i < 20; i++) {
      read.number();
    }
    skipped.skipNumbers(20);
    hashed.hashNumbers(20);

    assertThat(skipped.position()).isEqualTo(read.position());
    assertThat(hashed.position()).isEqualTo(read.position());
  }
}
