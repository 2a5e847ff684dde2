package dev.hotline.netbeans.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.netbeans.api.extexecution.startup.StartupExtender.StartMode;
import org.openide.util.Lookup;

class AntArgumentTest {
  private static List<String> asked() {
    return new AntArgument().getArguments(Lookup.EMPTY, StartMode.NORMAL);
  }

  @Test
  void noOtherRunIsProfiledMeanwhileOrAfterAFailedStart() {
    Runnable start =
        () -> {
          assertThat(asked()).containsExactly("@flags");
          assertThat(CompletableFuture.supplyAsync(AntArgumentTest::asked).join()).isEmpty();
          throw new IllegalStateException();
        };

    assertThatIllegalStateException().isThrownBy(() -> AntArgument.during("@flags", start));

    assertThat(asked()).isEmpty();
  }
}
