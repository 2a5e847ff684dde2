package dev.hotline.format;

import dev.hotline.stack.Frame;
import dev.hotline.util.Longs;
import dev.hotline.util.PairIds;

/**
 * Which compiled code held the sampled addresses of one {@link Chunk}. As a locator, it takes times
 * since the recording's start.
 */
public final class CodeMap implements CodeLocator {
  // The users of an address are looked through in turn.
  private static final int MAX_USERS = 16;

  // An address, and which of its users is meant. Nearly all have one in the few seconds of a chunk.
  private final PairIds users = new PairIds();
  private final Longs codes = new Longs();
  private final Longs firstSlices = new Longs();

  /** Notes the code of a window's samples, whatever their stacks. */
  public void add(Window window) {
    for (Sum sum : window.sums()) {
      if (sum.code() != Sum.NONE) {
        add(sum.address(), sum.code(), sum.slice());
      }
    }
  }

  private void add(long address, long code, long slice) {
    for (int user = 0; user < MAX_USERS; user++) {
      int id = users.id(address, user);
      if (id == codes.size()) {
        codes.add(code);
        firstSlices.add(slice);
      }
      if (codes.get(id) == code) {
        firstSlices.set(id, Math.min(slice, firstSlices.get(id)));
        return;
      }
    }
  }

  @Override
  public long codeOf(long address, long nanos, Frame[] stack) {
    long slice = Math.max(0, nanos) / Sum.SLICE_NANOS;
    long code = Sum.NONE;
    long latest = -1;
    for (int user = 0, id; (id = users.find(address, user)) != PairIds.NONE; user++) {
      if (firstSlices.get(id) <= slice && firstSlices.get(id) > latest) {
        latest = firstSlices.get(id);
        code = codes.get(id);
      }
    }
    return code;
  }

  void encode(Encoder out) {
    out.number(codes.size());
    for (int id = 0; id < codes.size(); id++) {
      out.number(users.first(id)).number(codes.get(id)).number(firstSlices.get(id));
    }
  }

  static CodeMap decode(Decoder in) throws FormatException {
    CodeMap map = new CodeMap();
    for (int left = in.count(); left > 0; left--) {
      map.add(in.number(), in.number(), in.index(Integer.MAX_VALUE));
    }
    return map;
  }
}
