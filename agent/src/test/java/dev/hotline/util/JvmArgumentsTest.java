package dev.hotline.util;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmArgumentsTest {
  @ParameterizedTest
  @CsvSource({
    "-Xmx1g,",
    "-XX:+DebugNonSafepoints, true",
    "+DebugNonSafepoints, true",
    "-XX:+DebugNonSafepoints -XX:-DebugNonSafepoints, false",
    "-agentpath:/opt/libasyncProfiler.so=start, true",
    "-agentpath:/opt/libasyncProfiler.so -XX:-DebugNonSafepoints, false"
  })
  void theLastWordOnDebugRecordsStands(String arguments, Boolean expected) {
    assertThat(JvmArguments.debugNonSafepoints(List.of(arguments.split(" "))))
        .isEqualTo(Optional.ofNullable(expected));
  }

  @ParameterizedTest
  @CsvSource({
    "jdk.compiler/com.sun.tools.javac.launcher.Main dir/Foo.java a B.java, dir/Foo.java",
    "jdk.compiler/com.sun.tools.javac.launcher.SourceLauncher my dir/Foo.java, my dir/Foo.java",
    "jdk.compiler/com.sun.tools.javac.launcher.Main script secret, script",
    "com.acme.Main Foo.java, ''"
  })
  void findsALaunchedSourceFile(String command, String file) {
    assertThat(JvmArguments.sourceOf(command)).isEqualTo(file);
  }
}
