package dev.hotline.util;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class OwnMapTest {
  @Test
  void doesAsALinkedHashMapDoes() {
    Random random = new Random(1);
    Map<Long, Integer> own = new OwnMap<>();
    Map<Long, Integer> jdk = new LinkedHashMap<>();
    for (int step = 0; step < 20_000; step++) {
      // Equal halves cancel in a hash, so many keys collide.
      long key = random.nextInt(300) + random.nextInt(4) * 0x1_0000_0001L;
      assertThat(own.get(key)).isEqualTo(jdk.get(key));
      if (random.nextInt(3) == 0) {
        assertThat(own.remove(key)).isEqualTo(jdk.remove(key));
      } else {
        assertThat(own.put(key, step)).isEqualTo(jdk.put(key, step));
      }
      if (step % 1000 == 999) {
        own.keySet().removeIf(it -> it % 7 == key % 7);
        jdk.keySet().removeIf(it -> it % 7 == key % 7);
        assertThat(own.toString()).isEqualTo(jdk.toString());
        assertThat(own.size()).isEqualTo(jdk.size());
      }
    }
  }

  @Test
  void canBeCleared() {
    Map<String, String> map = new OwnMap<>();
    map.putAll(Map.of("a", "1", "b", "2"));

    map.clear();

    assertThat(map).isEmpty();
    assertThat(map.get("a")).isNull();
  }
}
