package dev.hotline.annotator.attribution.align;

import dev.hotline.annotator.attribution.machine.Constants;
import dev.hotline.annotator.attribution.machine.MemoryAccess;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Step;
import dev.hotline.annotator.attribution.machine.Steps;
import dev.hotline.annotator.attribution.tree.Action;
import dev.hotline.annotator.attribution.tree.BytecodeSite;
import dev.hotline.annotator.attribution.tree.HeapSlot;
import java.util.Locale;

/** Compares what a step shows of itself with what a site would have made. */
final class StepMatch {
  private static final int MAX_UNROLLING = 64;

  /** How one detail compares. */
  enum Match {
    UNKNOWN,
    AGREES,
    DIFFERS;

    static Match of(boolean agrees) {
      return agrees ? AGREES : DIFFERS;
    }
  }

  /** How the constant operands compare. */
  enum Constant {
    NEITHER,
    EQUAL,
    /** And too large to be so by chance. */
    IDENTICAL,
    /** As the JIT makes one of the other: a bound moved by one, a shift for a product. */
    RELATED,
    DIFFERENT,
    UNKNOWN,
    ONLY_STEP,
    ONLY_SITE
  }

  private StepMatch() {}

  /** Whether no detail of a step speaks against a site. */
  static boolean agrees(Steps steps, Step step, BytecodeSite site) {
    MemoryAccess access = steps.access(step);
    return offset(step, access, site) != Match.DIFFERS
        && width(step, access, site) != Match.DIFFERS
        && constant(step, site) != Constant.DIFFERENT;
  }

  /** Whether an operation is what an action mostly becomes. */
  static boolean isPlain(Op op, Action action) {
    return switch (op) {
      case BRANCH_EQUAL, BRANCH_ORDER, BRANCH_FLOAT -> action.isIf() || action == Action.SWITCH;
      case CALL_STUB -> action == Action.COPY_ARRAY || action == Action.INTRINSIC;
      case LOAD -> action == Action.GET_FIELD;
      case STORE -> action == Action.PUT_FIELD;
      case LOAD_ELEMENT -> action == Action.GET_ELEMENT;
      case STORE_ELEMENT -> action == Action.PUT_ELEMENT;
      case FLOAT_SUBTRACT -> action == Action.FLOAT_ADD;
      case RETURN -> false;
      default -> op.name().equals(action.name());
    };
  }

  /**
   * Whether an action seldom becomes two such operations. The JIT splits a sum to move its
   * constant.
   */
  static boolean makesOne(Action action, Op op) {
    return op == Op.FENCE || (isPlain(op, action) && op != Op.ADD && action != Action.SWITCH);
  }

  static Match offset(Step step, MemoryAccess access, BytecodeSite site) {
    int offset = accesses(step) ? site.target().offset() : -1;
    return offset < 0 || access.area() != MemoryAccess.Area.FIELD
        ? Match.UNKNOWN
        : Match.of(offset == access.offset());
  }

  /** A vector may hold elements of any width. */
  static Match width(Step step, MemoryAccess access, BytecodeSite site) {
    int width = accesses(step) ? site.target().width() : 0;
    return width == 0 || access.width() > Long.BYTES
        ? Match.UNKNOWN
        : Match.of(width == access.width());
  }

  private static boolean accesses(Step step) {
    return step.op().role() == Op.Role.LOAD || step.op().role() == Op.Role.STORE;
  }

  /**
   * Whether a barrier is for a reference, a fence for a volatile field, and a stub for its name.
   */
  static Match purpose(Step step, String callee, BytecodeSite site) {
    HeapSlot target = site.target();
    return switch (step.op()) {
      case PRE_BARRIER, POST_BARRIER ->
          target.width() == 0 ? Match.UNKNOWN : Match.of(target.isReference());
      case FENCE -> target.width() == 0 ? Match.UNKNOWN : Match.of(target.mayBeVolatile());
      case CALL_STUB, CALL_JVM ->
          callee.isEmpty()
              ? Match.UNKNOWN
              : site.named().map(method -> isStubOf(callee, method.name())).orElse(Match.UNKNOWN);
      default -> Match.UNKNOWN;
    };
  }

  private static Match isStubOf(String stub, String method) {
    String word = method.equals("clone") ? "copy" : method.split("(?=[A-Z])", 2)[0];
    return Match.of(stub.toLowerCase(Locale.ROOT).contains(word));
  }

  static Constant constant(Step step, BytecodeSite site) {
    long made = step.constant();
    long own = step.op().role() == Op.Role.LOAD ? Constants.NONE : site.constant();
    if (site.hasCase(made)) {
      return Constant.EQUAL;
    } else if (made == Constants.NONE || own == Constants.NONE) {
      return made == own
          ? Constant.NEITHER
          : own == Constants.NONE ? Constant.ONLY_STEP : Constant.ONLY_SITE;
    } else if (made == Constants.UNKNOWN || own == Constants.UNKNOWN) {
      return Constant.UNKNOWN;
    } else if (site.action() == Action.DIVIDE && step.op() == Op.MULTIPLY && made != own) {
      return isReciprocal(made, own) ? Constant.IDENTICAL : Constant.DIFFERENT;
    } else if ((int) made == (int) own) {
      return Constants.isRare(made) ? Constant.IDENTICAL : Constant.EQUAL;
    }
    return isRelated(made, own, site.action(), step.op()) ? Constant.RELATED : Constant.DIFFERENT;
  }

  /** The JIT divides by a constant with a product, by a power of two over that constant. */
  private static boolean isReciprocal(long factor, long divisor) {
    double unsigned = factor >= 0 ? factor : factor + (factor == (int) factor ? 0x1p32 : 0x1p64);
    double product = unsigned * Math.abs((double) divisor);
    return Math.abs(product / Math.scalb(1.0, Math.getExponent(1.5 * product)) - 1) < 1e-6;
  }

  private static boolean isRelated(long made, long own, Action action, Op op) {
    return switch (action) {
      case IF_EQUAL -> Math.abs(made - own) == 1;
      case IF_ORDER -> Math.abs(made - own) <= Math.max(1, Math.min(MAX_UNROLLING, own / 8));
      case ADD, SUBTRACT -> own != 0 && made % own == 0 && Math.abs(made / own) <= MAX_UNROLLING;
      case MULTIPLY -> op != Op.MULTIPLY || (own != 0 && made % own == 0);
      case DIVIDE, ROTATE -> true;
      case SHIFT_LEFT, SHIFT_RIGHT -> made == (own & 63) || made + own == 32 || made + own == 64;
      case PUT_FIELD, PUT_ELEMENT -> (byte) made == (byte) own;
      default -> false;
    };
  }
}
