package dev.hotline.annotator.tally;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.RawProfile;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallsAndFlameTest extends InWorkspace {
  private Charges load(Recorded recording) throws IOException {
    return new Charges(RawProfile.of(project.record(recording)), List.of());
  }

  /** Under {@code A.f:1 < B.g:2} for a caller, and {@code A.f:1 > B.g} for a callee. */
  private static Map<String, Long> callsOf(Charges profile) {
    CallTally tally = new CallTally(profile);
    Map<String, Long> calls = new HashMap<>();
    for (LineCost line : Tally.of(profile).lines()) {
      String place = line.method().qualifiedName() + ":" + line.line();
      for (CallTally.Call call : tally.callersOf(line.file(), line.line())) {
        String caller = call.routine().method().qualifiedName() + ":" + call.line();
        calls.put(place + " < " + caller, call.weight());
      }
      for (CallTally.Call call : tally.calleesOf(line.file(), line.line())) {
        calls.put(place + " > " + call.routine().method().qualifiedName(), call.weight());
      }
    }
    return calls;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void aCallCountsOnceInASampleHoweverOftenItRecurs(int seed) throws IOException {
    List<String> frames = List.of("A.f:1", "A.f:2", "A.g:3", "B.f:1");
    Random random = new Random(seed);
    Recorded recording = new Recorded();
    Map<String, Long> expected = new HashMap<>();
    for (int i = 0; i < 60; i++) {
      String[] stack =
          random.ints(random.nextInt(10), 0, 4).mapToObj(frames::get).toArray(String[]::new);
      int count = 1 + random.nextInt(9);
      recording.add(count, stack);
      Set<String> calls = new HashSet<>();
      for (int at = 1; at < stack.length; at++) {
        calls.add(stack[at] + " < " + stack[at - 1]);
        calls.add(stack[at - 1] + " > " + stack[at].split(":")[0]);
      }
      calls.forEach(call -> expected.merge(call, (long) count, Long::sum));
    }

    assertThat(callsOf(load(recording))).isEqualTo(expected);
  }

  @Test
  void callsPassThroughLambdasAndEndAtTheFirstNativeFunction() throws IOException {
    Recorded recording =
        new Recorded()
            .add(5, "A.f:1", "A$$Lambda/0x0007.run", "A.g:3")
            .add(7, "A.f:1", "JVM_Invoke", "call_stub", "B.h:9");

    assertThat(callsOf(load(recording)))
        .isEqualTo(
            Map.of(
                "A.f:1 > A.g", 5L,
                "A.g:3 < A.f:1", 5L,
                "A.f:1 > JVM_Invoke", 7L,
                "B.h:9 < A.f:1", 7L));
  }

  @Test
  void aCalleeLeadsToItsHottestLineUnderThatCall() throws IOException {
    Charges profile =
        load(new Recorded().add(2, "A.f:1", "B.g:5").add(3, "A.f:1", "B.g:6").add(90, "B.g:7"));
    Stream<LineCost> lines = Tally.of(profile).lines().stream();

    assertThat(
            lines.flatMap(
                line -> new CallTally(profile).calleesOf(line.file(), line.line()).stream()))
        .map(call -> call.line() + " " + call.weight())
        .containsExactly("6 5");
  }

  @Test
  void aFlameGraphLosesItsLightestBoxesAndKeepsItsWeights() throws IOException {
    Recorded recording =
        new Recorded().add(9, "A.f:1", "A.g:2").add(2, "A.f:1", "A.h:3").add(2, "A.f:1", "A.i:4");
    FlameTally flame = new FlameTally(load(recording), 3);

    assertThat(flame.cutoff()).isEqualTo(2);
    assertThat(flame.boxes()).map(FlameTally.Box::weight).containsExactly(13L, 9L);
  }

  @Test
  void aVeryDeepStackIsSafe() throws IOException {
    String[] stack = Stream.generate(() -> "A.f:1").limit(2000).toArray(String[]::new);
    Charges profile = load(new Recorded().add(3, stack));

    assertThat(new FlameTally(profile, 5000).boxes()).hasSize(2000);
    assertThat(callsOf(profile)).isEqualTo(Map.of("A.f:1 < A.f:1", 3L, "A.f:1 > A.f", 3L));
  }
}
