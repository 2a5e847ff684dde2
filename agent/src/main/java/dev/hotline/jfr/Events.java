package dev.hotline.jfr;

import dev.hotline.util.Longs;
import dev.hotline.util.PairIds;
import java.util.ArrayList;
import java.util.List;

/** A chunk's events, by type. */
final class Events {
  private static final List<String> COMMON_FIELDS =
      List.of("startTime", "duration", "eventThread", "stackTrace");

  private final byte[] bytes;
  private final Metadata metadata;
  private final ConstantPools pools;
  private final PairIds types = new PairIds();
  private final List<Longs> byType = new ArrayList<>();

  Events(byte[] bytes, Metadata metadata, ConstantPools pools) {
    this.bytes = bytes;
    this.metadata = metadata;
    this.pools = pools;
    Cursor in = new Cursor(bytes, JfrFile.HEADER_BYTES, null);
    while (in.position() < bytes.length) {
      int start = in.position();
      long size = in.number();
      if (size <= 0 || size > bytes.length - start) {
        throw new IllegalArgumentException("an event runs past the end of its chunk");
      }
      int type = types.id(in.number(), 0);
      if (type == byType.size()) {
        byType.add(new Longs());
      }
      byType.get(type).add(start);
      in.moveTo(start + (int) size);
    }
  }

  boolean has(String typeName) {
    return offsetsOf(typeName).size() > 0;
  }

  private Longs offsetsOf(String typeName) {
    long id = metadata.idOf(typeName);
    int type = id == Metadata.UNDECLARED ? PairIds.NONE : types.find(id, 0);
    return type == PairIds.NONE ? new Longs() : byType.get(type);
  }

  /** The events of a type, each from its first field. */
  Walk of(String typeName) {
    return new Walk(offsetsOf(typeName), 0);
  }

  /** The same, for reading by the names of their fields. */
  SampleEvents samplesOf(String typeName) {
    JfrType type = metadata.named(typeName);
    return new SampleEvents(
        of(typeName), type == null ? new JfrType(Metadata.UNDECLARED, typeName) : type);
  }

  /** The same, past the common fields, of which each writer has its own choice. */
  Walk bodiesOf(String typeName) {
    int common = 0;
    for (String field : COMMON_FIELDS) {
      common += metadata.hasField(typeName, field) ? 1 : 0;
    }
    return new Walk(offsetsOf(typeName), common);
  }

  /** A cursor that goes from one event to the next, in the order of the file. */
  final class Walk extends Cursor {
    private final Longs events;
    private final int skipped;
    private int done;

    private Walk(Longs events, int skipped) {
      super(bytes, 0, pools);
      this.events = events;
      this.skipped = skipped;
    }

    /** Moves to the next event, and returns false if there is none. */
    boolean next() {
      if (done == events.size()) {
        return false;
      }
      enterEvent((int) events.get(done++));
      skipNumbers(1L + skipped); // The first is its type.
      return true;
    }
  }
}
