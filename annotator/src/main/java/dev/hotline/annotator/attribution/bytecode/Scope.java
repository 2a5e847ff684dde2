package dev.hotline.annotator.attribution.bytecode;

import dev.hotline.annotator.attribution.op.Op;
import dev.hotline.annotator.bytecode.MethodCode;
import dev.hotline.format.Frame;
import dev.hotline.format.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** A method at one place in a compilation: the compiled method itself, or one inlined call. */
public final class Scope {
  private final Compilation compilation;
  private final @Nullable Bytecode caller;
  private final Method method;
  private final int depth;
  private boolean recorded;
  private boolean codeSought;
  private @Nullable Boolean generated;
  private Optional<MethodCode> storedCode = Optional.empty();
  private @Nullable List<Bytecode> exits;
  private final Map<Integer, Bytecode> bytecodes = new LinkedHashMap<>();

  Scope(Compilation compilation, @Nullable Bytecode caller, Method method) {
    this.compilation = compilation;
    this.caller = caller;
    this.method = method;
    this.depth = caller == null ? 0 : caller.scope().depth + 1;
  }

  Compilation compilation() {
    return compilation;
  }

  /** The call that was inlined, or null for the compiled method. */
  public @Nullable Bytecode caller() {
    return caller;
  }

  Method method() {
    return method;
  }

  int depth() {
    return depth;
  }

  /** Notes that a debug record names this scope, so that it is no guess. */
  void markRecorded() {
    recorded = true;
  }

  boolean isRecorded() {
    return recorded || caller == null;
  }

  Optional<MethodCode> code() {
    if (!codeSought) {
      codeSought = true;
      storedCode = compilation.codeOf(method);
    }
    return storedCode;
  }

  /** Whether the bytecode is at hand, and is what the JVM ran. */
  public boolean hasCode() {
    return code().isPresent();
  }

  /**
   * Whether this is code that the JVM made for itself, such as a lambda's class, and has no lines.
   */
  public boolean isGenerated() {
    if (generated == null) {
      generated = compilation.isGenerated(method);
    }
    return generated;
  }

  List<ObservedCalls.Call> observedCalls() {
    return compilation.observed().from(method);
  }

  Bytecode at(int bci, int line) {
    Bytecode bytecode = bytecodes.get(bci);
    if (bytecode == null) {
      bytecode = new Bytecode(this, bci, line);
      bytecodes.put(bci, bytecode);
    }
    return bytecode;
  }

  Bytecode atPosition(MethodCode code, int position) {
    return at(code.bci(position), code.line(position));
  }

  /** Adds the bytecodes of a kind that lie within some distance of one of them, or of the start. */
  public void addAround(
      @Nullable Bytecode middle, int distance, Op kind, Collection<Bytecode> found) {
    MethodCode bytes = code().orElse(null);
    if (bytes == null) {
      // A lambda's class has no class file, and only calls the lambda's body.
      found.addAll(kind == Op.CALL && middle == null ? exits() : List.of());
      return;
    }
    int position = middle == null ? 0 : Math.max(0, bytes.positionAt(middle.bci()));
    for (int near = Math.max(0, position - distance);
        near < Math.min(bytes.size(), position + distance);
        near++) {
      Op op = Operations.of(bytes.insn(near), compilation.classes()).op();
      if (op == kind || (kind == Op.STORE && op == Op.EXPANSION)) {
        found.add(atPosition(bytes, near));
      }
    }
  }

  /** The first bytecode. */
  public Optional<Bytecode> first() {
    return code().map(code -> atPosition(code, 0));
  }

  /** The last bytecode of the last line. */
  public Optional<Bytecode> last() {
    return code()
        .map(
            code -> {
              int last = 0;
              for (int position = 0; position < code.size(); position++) {
                last = code.line(position) >= code.line(last) ? position : last;
              }
              return atPosition(code, last);
            });
  }

  /** The bytecodes whose operand is the method's result. For generated code, the calls in it. */
  List<Bytecode> exits() {
    if (exits == null) {
      exits = findExits();
    }
    return exits;
  }

  private List<Bytecode> findExits() {
    Optional<MethodCode> code = code();
    if (code.isEmpty()) {
      if (!isGenerated()) {
        return List.of();
      }
      observedCalls().forEach(call -> at(call.bci(), Frame.NO_LINE));
      return bytecodes.values().stream().filter(call -> !call.callees().isEmpty()).toList();
    }
    List<Bytecode> returns = new ArrayList<>();
    for (int position = 0; position < code.get().size(); position++) {
      int opcode = code.get().insn(position).getOpcode();
      if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.ARETURN) {
        returns.add(atPosition(code.get(), position));
      }
    }
    return returns;
  }
}
