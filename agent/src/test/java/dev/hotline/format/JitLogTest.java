package dev.hotline.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JitLogTest {
  private static final Method CALLER = new Method("a.B", "run", "()V");
  private static final Method CALLEE = new Method("a.Größe", "of", "(J)J");
  private static final JitLog LOG =
      new JitLog(
          Map.of("FreqInlineSize", 325, "MinInlineFrequencyRatio", 0.0085),
          List.of(new Compilation(70_000, CALLER, "c2", 4, true, 1_700_000_000_000L)),
          List.of(
              new InlineDecision(70_000, CALLER, 12, CALLEE, false, "too big"),
              new InlineDecision(70_001, CALLEE, Frame.NO_BCI, CALLEE, true, "")),
          List.of(
              new Deoptimization(
                  3, new Frame(CALLEE, 7, 99, FrameKind.JAVA), "unstable_if", "none", 1 << 20)));

  private static byte[] payload() {
    Encoder out = new Encoder();
    LOG.encode(out);
    return out.toByteArray();
  }

  @Test
  void everyFieldIsReadBack() throws FormatException {
    assertThat(JitLog.decode(new Decoder(payload()))).usingRecursiveComparison().isEqualTo(LOG);
  }

  @Test
  void aPayloadCutAnywhereIsRefused() {
    byte[] whole = payload();
    for (int length = 0; length < whole.length; length++) {
      Decoder cut = new Decoder(Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> JitLog.decode(cut)).isInstanceOf(FormatException.class);
    }
  }
}
