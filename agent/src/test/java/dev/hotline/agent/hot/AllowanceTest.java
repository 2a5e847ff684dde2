package dev.hotline.agent.hot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.format.Event;
import dev.hotline.format.Window;
import dev.hotline.format.WindowBuilder;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import org.junit.jupiter.api.Test;

class AllowanceTest {
  private static final Frame OWN = frame("shop.Cart", FrameKind.C2);

  // A piece of code has as many bytes as its id says.
  private final Allowance allowance = new Allowance(Math::abs);

  @Test
  void littleCodeMayGoOnceEnoughSamplesShowThatThereIsNoMore() {
    sample(199, -3000, OWN);
    assertThat(allowance.isGranted()).isFalse();

    sample(1, -4000, OWN);
    sample(500, 1 << 20, OWN);
    assertThat(allowance.isGranted()).isTrue();
  }

  @Test
  void oneSampleOfMuchMoreCoarseCodeEndsItForGood() {
    sample(1000, -3000, OWN);
    sample(1, -6000, OWN);

    assertThat(allowance.isGranted()).isFalse();
    assertThat(allowance.isSpent()).isTrue();
  }

  @Test
  void codeThatHasInlinedTheJdkStays() {
    sample(950, -3000, OWN);
    sample(50, -3000, frame("java.util.HashMap", FrameKind.INLINED), OWN);

    assertThat(allowance.isGranted()).isFalse();
  }

  private void sample(int count, long code, Frame... stack) {
    WindowBuilder builder = new WindowBuilder(0, (address, nanos, frames) -> code);
    for (int i = 0; i < count; i++) {
      builder.accept(0, Event.CPU, "main", stack, 1, 64);
    }
    Window window = builder.build();
    window.sums().forEach(sum -> allowance.add(sum, window.stacks()));
  }

  private static Frame frame(String className, FrameKind kind) {
    return new Frame(new Method(className, "run", "()V"), 0, 1, kind);
  }
}
