package dev.hotline.agent.hot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.format.Event;
import dev.hotline.format.Window;
import dev.hotline.format.WindowBuilder;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import org.junit.jupiter.api.Test;

class RecompileBudgetTest {
  private static final Frame OWN = frame("shop.Cart", FrameKind.C2);

  // A piece of code has as many bytes as its id says.
  private final RecompileBudget budget = new RecompileBudget(Math::abs);

  @Test
  void littleCodeMayGoOnceEnoughSamplesShowThatThereIsNoMore() {
    sample(199, -3000, OWN);
    assertThat(budget.isGranted()).isFalse();

    sample(1, -4000, OWN);
    sample(500, 1 << 20, OWN);
    assertThat(budget.isGranted()).isTrue();
  }

  @Test
  void oneSampleOfMuchMoreCoarseCodeEndsItForGood() {
    sample(1000, -3000, OWN);
    sample(1, -6000, OWN);

    assertThat(budget.isGranted()).isFalse();
    assertThat(budget.isSpent()).isTrue();
  }

  @Test
  void codeThatHasInlinedTheJdkStays() {
    sample(950, -3000, OWN);
    sample(50, -3000, frame("java.util.HashMap", FrameKind.INLINED), OWN);

    assertThat(budget.isGranted()).isFalse();
  }

  private void sample(int count, long code, Frame... stack) {
    WindowBuilder builder = new WindowBuilder(0, (address, nanos, frames) -> code);
    for (int i = 0; i < count; i++) {
      builder.accept(0, Event.CPU, "main", stack, 1, 64);
    }
    Window window = builder.build();
    window.sums().forEach(sum -> budget.add(sum, window.stacks()));
  }

  private static Frame frame(String className, FrameKind kind) {
    return new Frame(new Method(className, "run", "()V"), 0, 1, kind);
  }
}
