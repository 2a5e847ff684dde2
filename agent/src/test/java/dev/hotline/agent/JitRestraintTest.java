package dev.hotline.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class JitRestraintTest {
  @Test
  void jvmWithC2AloneIsLeftToCompileTheAgent() {
    assertThat(JitRestraint.hasC1(List.of("-Xmx1g"))).isTrue();
    assertThat(JitRestraint.hasC1(List.of("-XX:-TieredCompilation"))).isFalse();
    assertThat(JitRestraint.hasC1(List.of("-XX:CompilationMode=high-only"))).isFalse();
  }
}
