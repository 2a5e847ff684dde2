package dev.hotline.annotator.tally;

import dev.hotline.annotator.profile.Activity;
import dev.hotline.annotator.profile.Timed;
import dev.hotline.annotator.profile.Timeline;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A timeline with its sums.
 *
 * @param all the weight of each bucket
 * @param lanes one for each activity that has any weight
 */
public record TimelineTally(Timeline timeline, List<Long> all, List<Lane> lanes) {
  /** One activity's weight in each bucket, and in all of them. */
  public record Lane(Activity activity, List<Long> weights, long total) {}

  public static TimelineTally of(Timeline timeline) {
    List<Lane> lanes =
        Stream.of(Activity.values())
            .map(activity -> laneOf(activity, timeline))
            .filter(lane -> lane.total() > 0)
            .toList();
    List<Long> all =
        IntStream.range(0, timeline.buckets())
            .mapToObj(bucket -> lanes.stream().mapToLong(lane -> lane.weights().get(bucket)).sum())
            .toList();
    return new TimelineTally(timeline, all, lanes);
  }

  public long startNanos() {
    return timeline.startNanos();
  }

  public long bucketNanos() {
    return timeline.bucketNanos();
  }

  /** The weight of some of the samples in each bucket. */
  public long[] weightsOf(Timed samples) {
    return samples.in(timeline);
  }

  private static Lane laneOf(Activity activity, Timeline timeline) {
    List<Long> weights =
        IntStream.range(0, timeline.buckets())
            .mapToObj(bucket -> timeline.weight(bucket, activity))
            .toList();
    return new Lane(activity, weights, weights.stream().mapToLong(Long::longValue).sum());
  }
}
