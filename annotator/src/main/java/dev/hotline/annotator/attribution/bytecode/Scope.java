package dev.hotline.annotator.attribution.bytecode;

import dev.hotline.format.Frame;
import dev.hotline.format.Method;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** A method at one place in a compilation: the compiled method itself, or one inlined call. */
public final class Scope {
  private final Compilation compilation;
  private final @Nullable Bytecode caller;
  private final Method method;
  private final int depth;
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

  Optional<MethodCode> code() {
    return compilation.codeOf(method);
  }

  /** Whether the bytecode is at hand, and is what the JVM ran. */
  public boolean hasCode() {
    return code().isPresent();
  }

  /**
   * Whether this is code that the JVM made for itself, such as a lambda's class, and has no lines.
   */
  public boolean isGenerated() {
    return !compilation.classes().has(method.className())
        && bytecodes.values().stream().allMatch(bytecode -> bytecode.line() == Frame.NO_LINE);
  }

  Bytecode at(int bci, int line) {
    return bytecodes.computeIfAbsent(bci, b -> new Bytecode(this, bci, line));
  }

  Bytecode atPosition(MethodCode code, int position) {
    return at(code.bci(position), code.line(position));
  }

  /** The bytecodes within some distance of one of them, or of the start. */
  public List<Bytecode> around(@Nullable Bytecode middle, int distance) {
    return code()
        .map(
            code -> {
              int position = middle == null ? 0 : Math.max(0, code.positionAt(middle.bci()));
              return IntStream.range(
                      Math.max(0, position - distance), Math.min(code.size(), position + distance))
                  .mapToObj(near -> atPosition(code, near))
                  .toList();
            })
        .orElse(List.of());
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
    Optional<MethodCode> code = code();
    if (code.isEmpty()) {
      for (ObservedCalls.Call call : compilation.observed().from(method)) {
        at(call.bci(), Frame.NO_LINE).inline(call.callee());
      }
      return isGenerated()
          ? bytecodes.values().stream().filter(Bytecode::hasRecordedCallees).toList()
          : List.of();
    }
    List<Bytecode> exits = new ArrayList<>();
    for (int position = 0; position < code.get().size(); position++) {
      int opcode = code.get().insn(position).getOpcode();
      if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.ARETURN) {
        exits.add(atPosition(code.get(), position));
      }
    }
    return exits;
  }
}
