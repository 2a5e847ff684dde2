package dev.hotline.annotator.attribution.machine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The steps of one piece of code, in the order of their instructions. */
public final class Steps {
  private static final int NONE = MachineCode.NONE;
  private static final int MAX_FUSED = 4;
  private static final int MAX_HELPERS = 24;

  private final MachineCode code;
  private final ControlFlow flow;
  private final DataFlow values;
  private final Op[] ops;
  private final int headerBytes;
  private final List<Step> steps = new ArrayList<>();

  // The steps of an instruction are those from its entry here up to the next one's.
  private final int[] firstSteps;
  private int @Nullable [] firstReaders;
  private int @Nullable [] users;

  /** Takes the size of an object's header, after which an array has its length. */
  public Steps(MachineCode code, int headerBytes) {
    this.headerBytes = headerBytes;
    this.code = code;
    this.flow = new ControlFlow(code);
    this.values = new DataFlow(code, flow);
    this.ops = OpClassifier.of(code, values, headerBytes);
    this.firstSteps = new int[code.size() + 1];
    for (int index = 0; index < code.size(); index++) {
      if (code.leader(index) == index && (!flow.isDoomed(index) || ops[index] == Op.TRAP)) {
        add(index);
      }
      firstSteps[index + 1] = steps.size();
    }
  }

  private void add(int index) {
    Op op = ops[index];
    MemoryAccess access = code.insn(index).access();
    boolean compares = op == Op.COMPARE || op == Op.COMPARE_FLOAT;
    if (access.loadsHeap() && (compares || op.role() == Op.Role.COMPUTE)) {
      Op load = access.area() == MemoryAccess.Area.FIELD ? Op.LOAD : Op.LOAD_ELEMENT;
      steps.add(new Step(steps.size(), index, load, Constants.NONE));
    }
    if (op.role() != Op.Role.HELPER) {
      steps.add(new Step(steps.size(), index, op, constantOf(index, op.isBranch())));
    }
  }

  private long constantOf(int index, boolean branches) {
    long constant = code.insn(index).constant();
    for (int[] value : values.operands(index)) {
      if (constant == Constants.NONE && value.length == 1) {
        Op maker = ops[value[0]];
        if (maker == Op.CONSTANT) {
          constant = code.insn(value[0]).constant();
        } else if (branches) {
          // Arithmetic sets the flags by comparing its result with zero.
          constant = maker.role() == Op.Role.HELPER ? constantOf(value[0], false) : 0;
        }
      }
    }
    return constant;
  }

  public MachineCode code() {
    return code;
  }

  public ControlFlow flow() {
    return flow;
  }

  public DataFlow values() {
    return values;
  }

  /** What an instruction does, given where its operands come from. */
  public Op op(int index) {
    return ops[index];
  }

  public int size() {
    return steps.size();
  }

  public Step get(int id) {
    return steps.get(id);
  }

  public MemoryAccess access(Step step) {
    return code.insn(step.index()).access();
  }

  /** Whether a step loads from where an array has its length, and an object its first field. */
  public boolean readsLength(Step step) {
    return step.op() == Op.LOAD
        && access(step).offset() == headerBytes
        && access(step).width() == Integer.BYTES;
  }

  /** Whether an instruction reads an object's header for its class, and not the class itself. */
  public boolean loadsClass(int index) {
    return ops[index] == Op.CLASS
        && code.insn(index).access().loadsHeap()
        && Arrays.stream(values.address(index))
            .flatMapToInt(Arrays::stream)
            .noneMatch(maker -> ops[maker] == Op.CLASS)
        && code.insn(index).access().offset() <= Long.BYTES;
  }

  /** The step that ends an instruction, or {@link MachineCode#NONE} if it has none. */
  public int last(int index) {
    return firstSteps[index] == firstSteps[index + 1] ? NONE : firstSteps[index + 1] - 1;
  }

  /** Gives the steps whose results a step uses. One may come more than once. */
  public void forEachInput(Step step, IntConsumer action) {
    int index = step.index();
    boolean folded = step.id() > firstSteps[index];
    if (folded) {
      action.accept(step.id() - 1);
    } else {
      forEachMaker(values.address(index), 0, action);
    }
    if (step.op().role() != Op.Role.LOAD) {
      forEachMaker(values.operands(index), 0, action);
    }
  }

  /** The first later step that uses a step's result, or 0. */
  public int firstUser(Step maker) {
    return users()[maker.id()] >> 1;
  }

  public boolean isShared(Step maker) {
    return (users()[maker.id()] & 1) != 0;
  }

  /** Whether a step is arithmetic whose result goes straight into more, and nowhere else. */
  public boolean isInner(Step step) {
    return step.op().role() == Op.Role.COMPUTE
        && users()[step.id()] == 2 * (step.id() + 1)
        && get(step.id() + 1).op().role() == Op.Role.COMPUTE
        && !flow.isMerge(step.index() + 1);
  }

  /** For each step, twice its first user, plus 1 if it has another. */
  private int[] users() {
    if (users == null) {
      int[] found = new int[size()];
      for (Step user : steps) {
        forEachInput(
            user,
            maker -> {
              boolean first = found[maker] < 2 && maker < user.id();
              found[maker] |= first ? 2 * user.id() : found[maker] >> 1 != user.id() ? 1 : 0;
            });
      }
      users = found;
    }
    return users;
  }

  private void forEachMaker(int[][] inputs, int depth, IntConsumer action) {
    for (int[] value : inputs) {
      for (int maker : value) {
        if (last(maker) != NONE) {
          action.accept(last(maker));
        }
        if (ops[maker].role() == Op.Role.HELPER && depth < MAX_FUSED) {
          forEachMaker(values.operands(maker), depth + 1, action);
          if (last(maker) == NONE) {
            forEachMaker(values.address(maker), depth + 1, action);
          }
        }
      }
    }
  }

  /**
   * The step to which an instruction's time belongs, or {@link MachineCode#NONE}. Where a load is
   * folded into a quick operation, that is the load. A helper's belongs to what it serves.
   */
  public int owner(int instruction) {
    int index = code.leader(instruction);
    for (int hops = 0; hops < MAX_HELPERS && index != NONE && last(index) == NONE; hops++) {
      int served = served(index);
      if (served != NONE && last(served) != NONE) {
        return last(served);
      }
      index = served;
    }
    if (index == NONE || last(index) == NONE) {
      return NONE;
    }
    return ops[index].isSlow() ? last(index) : firstSteps[index];
  }

  /** The user of a helper's result, or else the work that follows it, or else that before it. */
  private int served(int helper) {
    Op op = ops[helper];
    if ((op == Op.CLASS || op == Op.CONSTANT || op == Op.POINTER) && firstReader(helper) != NONE) {
      return firstReader(helper);
    } else if (op == Op.ORDERING) {
      return neighbour(helper);
    }
    int end = Math.min(flow.runEnd(helper), helper + MAX_HELPERS);
    int following = NONE;
    for (int at = helper + 1; at <= end; at++) {
      boolean uses = code.insn(at).uses(code.insn(helper));
      if (uses && (ops[at] != Op.COPY || following == NONE)) {
        return code.leader(at);
      } else if (following == NONE && last(code.leader(at)) != NONE) {
        following = code.leader(at);
      }
      if (following != NONE && ops[at].role() == Op.Role.CONTROL) {
        break;
      }
    }
    return following != NONE ? following : neighbour(helper);
  }

  /** At the end of a run, the last work in it, and in a run of helpers alone what it leads to. */
  private int neighbour(int helper) {
    for (int at = helper - 1; at >= Math.max(flow.runStart(helper), helper - MAX_HELPERS); at--) {
      if (last(code.leader(at)) != NONE) {
        return code.leader(at);
      }
    }
    int end = flow.runEnd(helper);
    int next = code.fallsThrough(end) ? end + 1 : code.target(end);
    return next == NONE ? NONE : code.leader(next);
  }

  private int firstReader(int maker) {
    int[] users = firstReaders;
    if (users == null) {
      users = new int[code.size()];
      Arrays.fill(users, NONE);
      for (int user = code.size() - 1; user >= 0; user--) {
        if (ops[user] == Op.COPY) {
          continue;
        }
        noteUser(user, values.operands(user), users);
        noteUser(user, values.address(user), users);
      }
      firstReaders = users;
    }
    return users[maker];
  }

  private static void noteUser(int user, int[][] inputs, int[] users) {
    for (int[] value : inputs) {
      for (int maker : value) {
        users[maker] = maker < user ? user : users[maker];
      }
    }
  }
}
