package dev.hotline.annotator.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.format.Sum;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimelineTest {
  @ParameterizedTest
  @CsvSource({"0, 1", "0, 256", "0, 257", "36000, 50", "7, 100000", "0, 2147483646"})
  void eachSampleOfTwoRecordingsIsInTheBucketOfItsTime(int first, int span) {
    Random random = new Random(span);
    int[] slices = new int[2000];
    Timeline.Builder whole = new Timeline.Builder();
    Timeline.Builder brief = new Timeline.Builder();
    for (int i = 0; i < slices.length; i++) {
      slices[i] = first + random.nextInt(i % 2 == 0 ? span : Math.min(span, 10));
      (i % 2 == 0 ? whole : brief).add(slices[i], i % 2 == 0 ? Activity.C2 : Activity.GC, i);
    }
    Timeline.Builder both = new Timeline.Builder();
    both.add(brief.build(), 3);
    both.add(whole.build(), 1);

    Timeline timeline = both.build();

    assertThat(timeline.buckets()).isBetween(Math.min(span, 100), Timeline.MAX_BUCKETS);
    long[][] expected = new long[timeline.buckets()][2];
    for (int i = 0; i < slices.length; i++) {
      long since = slices[i] * Sum.SLICE_NANOS - timeline.startNanos();
      expected[(int) (since / timeline.bucketNanos())][i % 2] += i % 2 == 0 ? i : 3L * i;
    }
    for (int bucket = 0; bucket < expected.length; bucket++) {
      assertThat(timeline.weight(bucket, Activity.C2)).isEqualTo(expected[bucket][0]);
      assertThat(timeline.weight(bucket, Activity.GC)).isEqualTo(expected[bucket][1]);
    }
  }

  @Test
  void amountsAreWrittenInTheirUnit() {
    assertThat(Unit.SAMPLES.format(1234567)).isEqualTo("1234567");
    assertThat(Unit.NANOSECONDS.format(-1_500_000_000)).isEqualTo("-1.5 s");
    assertThat(Unit.BYTES.format(0)).isEqualTo("0 B");
    assertThat(Unit.BYTES.format(1023)).isEqualTo("1023 B");
    assertThat(Unit.BYTES.format(1024)).isEqualTo("1 KiB");
    assertThat(Unit.BYTES.format(40_055_603)).isEqualTo("38.2 MiB");
    assertThat(Unit.BYTES.format(Long.MAX_VALUE)).isEqualTo("8 EiB");
  }
}
