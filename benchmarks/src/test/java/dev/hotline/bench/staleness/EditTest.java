package dev.hotline.bench.staleness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EditTest {
  private static final List<String> LINES = List.of("package a;", "f() {", "a();", "b();", "}");

  @Test
  void onlyAWholeLineAboveTheCodeComesOrGoes() {
    Random random = new Random(1);
    assertThat(Stream.generate(() -> Edit.above(4, LINES, random).orElseThrow()).limit(50))
        .containsOnly(
            List.of("package a;", "f() {", "a();", "a();", "b();", "}"),
            List.of("package a;", "f() {", "b();", "}"));
    assertThat(Edit.above(3, LINES, random)).isEmpty();
  }
}
