package dev.hotline.annotator.tally;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.RawProfile;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.own.OwnCode;
import dev.hotline.annotator.own.OwnFrames;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.util.ArrayList;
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

class CallsAndStacksTest extends InWorkspace {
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

  private static TimedStacks stacksOf(Charges plain, int most) {
    OwnCode code = OwnCode.matching(List.of("Own"), plain.profile(), plain.sites());
    OwnFrames own = new OwnFrames(code, plain.sites());
    return TimedStacks.of(plain, OwnTally.chargesOf(plain, own), own, most);
  }

  /** Each cell as its methods from the root, and its weight. */
  private static Stream<String> cellsOf(TimedStacks stacks) {
    List<String> names = new ArrayList<>();
    List<String> path = new ArrayList<>();
    for (int node = 0; node < stacks.depths().length; node++) {
      path.subList(stacks.depths()[node], path.size()).clear();
      path.add(stacks.places().get(stacks.nodePlaces()[node]).routine().method().name());
      names.add(String.join(";", path));
    }
    return stacks.cells().stream().map(cell -> names.get(cell.node()) + " " + cell.weight());
  }

  @Test
  void tooManyStacksLoseTheirLightestFramesButNotThoseThatAreCharged() throws IOException {
    Recorded recording = new Recorded().add(90, "A.f:1", "A.g:2");
    for (int line = 10; line < 20; line++) {
      recording.add(2, "A.f:1", "A.h:" + line, "Own.asks:3", "A.i:4", "A.works:5");
    }
    TimedStacks stacks = stacksOf(load(recording), 10);

    assertThat(stacks.cutoff()).isEqualTo(2);
    assertThat(cellsOf(stacks))
        .containsExactlyInAnyOrder("All;f;g 90", "All;f;[Frames left out];asks;works 20");
  }

  @Test
  void tooManyCellsMakeTheStepsOfTimeLonger() throws IOException {
    Recorded recording = new Recorded();
    for (int slice = 0; slice < 40; slice++) {
      recording.atMillis(100L * slice).add(1, "A.f:1");
    }
    TimedStacks stacks =
        stacksOf(new Charges(RawProfile.timed(project.record(recording)), List.of()), 10);

    assertThat(stacks.grain()).isEqualTo(4);
    assertThat(stacks.cells()).hasSize(10).allMatch(cell -> cell.weight() == 4);
  }

  @Test
  void aLambdasProxyLeadsToWhereItsBodyBegins() throws IOException {
    String proxy = "A$$Lambda/0x0007";
    Charges profile =
        load(
            new Recorded()
                .add(9, "A.f:1", proxy + ".run", "java.lang.Long.valueOf:5")
                .add(1, "A.f:1", proxy + ".run", "A.lambda$f$0:7"));
    LambdaNames lambdas = new LambdaNames(profile);

    Method sampled =
        profile.stacks().frames().stream()
            .map(Frame::method)
            .filter(it -> it.name().equals("run"))
            .findFirst()
            .orElseThrow();
    Method logged = new Method("A$$Lambda", "run", sampled.descriptor());

    assertThat(lambdas.targetsOf(logged)).isEqualTo(lambdas.targetsOf(sampled));
    assertThat(lambdas.targetsOf(sampled).stream().flatMap(body -> lambdas.startOf(body).stream()))
        .map(Site::line)
        .containsExactly(7);
  }

  @Test
  void aVeryDeepStackIsSafe() throws IOException {
    String[] stack = Stream.generate(() -> "A.f:1").limit(2000).toArray(String[]::new);
    Charges profile = load(new Recorded().add(3, stack));

    assertThat(stacksOf(profile, 5000).depths()).hasSize(1 + 2000);
    assertThat(callsOf(profile)).isEqualTo(Map.of("A.f:1 < A.f:1", 3L, "A.f:1 > A.f", 3L));
  }
}
