package dev.hotline.util;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class OwnMapTest {
  @Test
  void doesAsAHashMapDoes() {
    Random random = new Random(1);
    Map<Long, Integer> own = new OwnMap<>();
    Map<Long, Integer> jdk = new HashMap<>();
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
        assertThat(new HashMap<>(own)).isEqualTo(jdk);
        assertThat(own.size()).isEqualTo(jdk.size());
      }
    }
  }

  @Test
  void keysStayInTheOrderOfTheirFirstComing() {
    assertThat(OwnMap.set(List.of(30, 4, 500, 4, 1))).containsExactly(30, 4, 500, 1);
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
