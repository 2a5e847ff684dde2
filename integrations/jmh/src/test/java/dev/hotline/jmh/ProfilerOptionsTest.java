package dev.hotline.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openjdk.jmh.profile.ProfilerException;

class ProfilerOptionsTest {
  @Test
  void theAgentGetsItsOwnOptionsEscaped() throws ProfilerException {
    ProfilerOptions options =
        new ProfilerOptions(
            "dir=a=b;event=alloc:16k;asm=true;count=a.*,b.*;no-code;inlining=false");

    assertThat(options.directory()).isEqualTo(Path.of("a=b"));
    assertThat(options.has("asm")).isTrue();
    assertThat(options.forAgent(Path.of("t,mp 100%")))
        .isEqualTo("append,output=t,,mp 100%%,event=alloc:16k,count=a.*,,b.*,no-code");
  }

  @Test
  @EnabledIfSystemProperty(named = "sun.jnu.encoding", matches = "UTF-8|Cp1252")
  void aPathIsSpelledInAscii() throws ProfilerException {
    assertThat(new ProfilerOptions("").forAgent(Path.of("José"))).contains("output=Jos%u00e9,");
  }

  @Test
  void cpuTimeIsSampledLessOftenUnlessTheUserSaysOtherwise() throws ProfilerException {
    assertThat(new ProfilerOptions("").forAgent(Path.of("p"))).endsWith(",interval=4ms");
    assertThat(new ProfilerOptions("interval=1ms").forAgent(Path.of("p")))
        .endsWith("p,interval=1ms");
  }

  @ParameterizedTest
  @CsvSource({
    "delay=1s,unknown option",
    "dir,needs a value",
    "lines=0,above 0",
    "asm=1,takes no value",
    "help,Usage"
  })
  void aWrongOptionIsNamed(String text, String cause) {
    assertThatThrownBy(() -> new ProfilerOptions(text)).hasMessageContaining(cause);
  }
}
