package dev.hotline.annotator.render.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.profile.Timed;
import dev.hotline.annotator.profile.Timeline;
import dev.hotline.annotator.tally.TimelineTally;
import org.junit.jupiter.api.Test;

class FigureTimesTest {
  @Test
  void aFigureHasAllItsTimesUntilTheRoomIsFullAndThenNone() {
    FigureTimes times = new FigureTimes(TimelineTally.of(Timeline.EMPTY), 3);
    Timed samples = timeline -> new long[] {0, 5, 0, 0, 2};

    assertThat(times.of(7, samples)).containsExactly(1, 5, 3, 2);
    assertThat(times.of(7, samples)).containsExactly(1, 5, 3, 2);
    assertThat(times.of(7, samples)).isNull();
  }
}
