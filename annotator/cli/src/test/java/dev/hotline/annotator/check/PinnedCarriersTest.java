package dev.hotline.annotator.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.Event;
import dev.hotline.format.Run.Fact;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PinnedCarriersTest extends InWorkspace {
  private static final String VIRTUAL = "jdk.internal.vm.Continuation.enter:1>";
  private static final String ON_CARRIER = ">java.lang.VirtualThread.parkOnCarrierThread:2";

  private String warningsOn(String java, String frames) throws IOException {
    project.record(
        new Recorded()
            .of(Event.WALL, 1)
            .fact(Fact.JAVA_VERSION, java)
            .add(600, (frames + ">[waiting]").split(">", -1)));
    return jsonReport("--verbose").err();
  }

  @ParameterizedTest
  @CsvSource({
    "21.0.2, A.f:3" + ON_CARRIER + ", synchronized",
    "21.0.2, A.f:3>InterpreterRuntime::monitorenter, synchronized",
    "21.0.2, A.g:1>qsort>A.f:3" + ON_CARRIER + ", a call from native code",
    "25, A.f:3" + ON_CARRIER + ", a call from native code",
    "25, A.f:3>InstanceKlass::initialize_impl, a class initializer"
  })
  void theLineAndTheCauseAreNamed(String java, String frames, String cause) throws IOException {
    assertThat(warningsOn(java, VIRTUAL + frames))
        .contains("pinned their carriers while they waited at A.java:3 (600 ms in " + cause + ")");
  }

  @ParameterizedTest
  @CsvSource({
    VIRTUAL + "A.f:3>[monitor]>[unmounted]",
    VIRTUAL + "A.f:3>java.io.FileInputStream.read0",
    "java.lang.Thread.run:1>A.f:3>InterpreterRuntime::monitorenter"
  })
  void otherWaitsPinNothing(String frames) throws IOException {
    assertThat(warningsOn("25", frames)).doesNotContain("pinned");
  }

  @Test
  void aRecordingThatSawOnlyCarriersSaysWhereToGetTheOtherWaits() throws IOException {
    assertThat(warningsOn("25", VIRTUAL + "A.f:3" + ON_CARRIER))
        .containsPattern("lacks the waits of virtual threads.*on Linux or macOS");
  }
}
