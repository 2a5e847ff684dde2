package dev.hotline.annotator.attribution.tree;

import dev.hotline.annotator.attribution.machine.Constants;
import java.util.Arrays;

/** The sites whose results go into one site, directly or through a few others. */
public final class OperandSources {
  /** The most sites that a value passes on its way, the last one included. */
  public static final int MAX_DEPTH = 4;

  private static final int MAX_SITES = 32;

  private BytecodeSite[] sites = new BytecodeSite[4];
  private byte[] depths = new byte[4];
  private int merges;
  private int count;

  OperandSources(BytecodeSite user) {
    addInputs(user, 1, false);
    for (int done = 0; done < count; done++) {
      BytecodeSite site = sites[done];
      if (site.action() == Action.GET_FIELD && depths[done] <= 2) {
        addStored(user, site, depths[done]);
      }
      if (depths[done] < MAX_DEPTH && mayVanish(site)) {
        addInputs(site, depths[done] + 1, isMerged(done));
      }
    }
  }

  /**
   * Whether the JIT may fold a site into its user, or compute its sum or product in another order.
   */
  private static boolean mayVanish(BytecodeSite site) {
    return switch (site.action()) {
      case ADD, SUBTRACT, NEGATE, AND, OR, XOR, SHIFT_LEFT, SHIFT_RIGHT, NARROW, LENGTH -> true;
      case SELECT, INTRINSIC, NEW, GET_RAW -> true;
      case MULTIPLY, DIVIDE -> site.constant() != Constants.NONE;
      default -> site.action().isIf();
    };
  }

  private void addInputs(BytecodeSite user, int depth, boolean merged) {
    for (BytecodeSite input : OperandTracer.inputs(user)) {
      add(input, depth, merged || !SiteNesting.dominates(input, user));
    }
  }

  /**
   * The JIT does not load what it has just stored, and keeps a local object's fields in registers.
   */
  private void addStored(BytecodeSite user, BytecodeSite load, int depth) {
    String field = load.target().field();
    // The last store is the likeliest to be to the same object.
    int more = 0;
    for (BytecodeSite before : user.behind().stores()) {
      if (before.target().field().equals(field)) {
        for (BytecodeSite value : OperandTracer.stored(before)) {
          add(value, depth + more, !SiteNesting.dominates(before, load));
        }
        more = 2;
      }
    }
  }

  private void add(BytecodeSite site, int depth, boolean merged) {
    if (count < MAX_SITES && indexOf(site) < 0) {
      if (count == sites.length) {
        sites = Arrays.copyOf(sites, 2 * count);
        depths = Arrays.copyOf(depths, 2 * count);
      }
      sites[count] = site;
      depths[count] = (byte) depth;
      merges |= merged ? 1 << count : 0;
      count++;
    }
  }

  public int size() {
    return count;
  }

  public BytecodeSite get(int index) {
    return sites[index];
  }

  /** A negative number, if it is not among them. */
  public int indexOf(BytecodeSite site) {
    for (int index = 0; index < count; index++) {
      if (sites[index] == site) {
        return index;
      }
    }
    return -1;
  }

  /** 1 for an operand, 2 for an operand's operand, and so on. */
  public int depth(int index) {
    return depths[index];
  }

  /** Whether the value is one of several that meet, after an {@code if} or round a loop. */
  public boolean isMerged(int index) {
    return ((merges >> index) & 1) != 0;
  }

  /** Whether another site does what an operand's does, so that the JIT may compute it only once. */
  public boolean hasTwinOf(BytecodeSite site) {
    for (int index = 0; index < count && depths[index] <= 2; index++) {
      if (areTwins(sites[index], site, 2)) {
        return true;
      }
    }
    return false;
  }

  private static boolean areTwins(BytecodeSite one, BytecodeSite other, int depth) {
    if (one == other || (one.action() == Action.LENGTH && other.action().isOfArray())) {
      return true;
    } else if (depth == 0
        || one.action() != other.action()
        || one.constant() != other.constant()
        || !one.target().equals(other.target())) {
      return false;
    } else if (one.action() == Action.GET_FIELD || one.action() == Action.LENGTH) {
      return true;
    }
    BytecodeSite[] ofOne = OperandTracer.inputs(one);
    BytecodeSite[] ofOther = OperandTracer.inputs(other);
    boolean alike = ofOne.length == ofOther.length;
    for (int i = 0; alike && i < ofOne.length; i++) {
      alike = areTwins(ofOne[i], ofOther[i], depth - 1);
    }
    return alike;
  }
}
