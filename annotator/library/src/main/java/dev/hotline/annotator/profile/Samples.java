package dev.hotline.annotator.profile;

import dev.hotline.stack.ThreadRole;
import dev.hotline.util.Longs;
import dev.hotline.util.PairIds;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Distinct samples, packed. As objects, those of a long recording would take twice the memory, and
 * most of the collector's time.
 */
public final class Samples extends AbstractList<Sample> implements RandomAccess {
  private static final ThreadRole[] ROLES = ThreadRole.values();
  private static final Placement[] PLACEMENTS = Placement.values();
  private static final CostKind[] KINDS = CostKind.values();

  private final PairIds places;
  private final PairIds keys;
  private final Longs amounts;
  private final List<When> times;
  private final int size;
  private final byte @Nullable [] kinds;

  private Samples(Builder built) {
    this.places = built.places;
    this.keys = built.keys;
    this.amounts = built.amounts;
    this.times = built.times;
    this.size = keys.size();
    this.kinds = null;
  }

  private Samples(Samples same, byte[] kinds) {
    this.places = same.places;
    this.keys = same.keys;
    this.amounts = same.amounts;
    this.times = same.times;
    this.size = same.size;
    this.kinds = kinds;
  }

  /** The same samples with other kinds of cost. Those that are packed are not copied. */
  public static List<Sample> costing(List<Sample> samples, Function<Sample, CostKind> kindOf) {
    if (!(samples instanceof Samples packed)) {
      return samples.stream().map(sample -> sample.costing(kindOf.apply(sample))).toList();
    }
    byte[] kinds = new byte[packed.size];
    for (int index = 0; index < kinds.length; index++) {
      kinds[index] = (byte) kindOf.apply(packed.get(index)).ordinal();
    }
    return new Samples(packed, kinds);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Sample get(int index) {
    long who = keys.first(Objects.checkIndex(index, size));
    long where = keys.second(index);
    return new Sample(
        (int) (who >> 24),
        ROLES[(int) who >> 16 & 0xFF],
        (int) (where >> 32),
        places.first((int) where),
        places.second((int) where),
        amounts.get(2 * index),
        amounts.get(2 * index + 1),
        PLACEMENTS[(int) who & 0xFF],
        KINDS[kinds == null ? (int) who >> 8 & 0xFF : kinds[index]],
        times.isEmpty() ? When.UNKNOWN : times.get(index));
  }

  /** Sums equal samples, and keeps them in the order in which they first came. */
  public static final class Builder {
    private final PairIds places = new PairIds();
    private final PairIds keys = new PairIds();
    // A count and a weight for each key.
    private final Longs amounts = new Longs();
    // Empty where the samples have none.
    private final List<When> times = new ArrayList<>();

    public void add(Sample sample) {
      long who = (long) sample.recording() << 24 | sample.role().ordinal() << 16;
      long where = (long) sample.stack() << 32 | places.id(sample.code(), sample.address());
      int at =
          2 * keys.id(who | sample.kind().ordinal() << 8 | sample.placement().ordinal(), where);
      if (at == amounts.size()) {
        amounts.add(sample.count());
        amounts.add(sample.weight());
      } else {
        amounts.set(at, Math.addExact(amounts.get(at), sample.count()));
        amounts.set(at + 1, Math.addExact(amounts.get(at + 1), sample.weight()));
      }
      if (at / 2 < times.size()) {
        times.get(at / 2).add(sample.when());
      } else if (sample.when().size() > 0) {
        times.add(sample.when().copy());
      }
    }

    /** Ends the list. No sample may follow. */
    public Samples build() {
      return new Samples(this);
    }
  }
}
