package dev.hotline.agent.counters;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.format.Counts;
import dev.hotline.format.MethodCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/** Public, because the classes that it makes call it from another loader. */
public class ClassProberTest {
  private static final int LINES = 12;
  private static final String SELF = Type.getInternalName(ClassProberTest.class);

  // What the made code is told, and what it did.
  public static int[] visits = new int[0];
  public static int[] dice = new int[0];
  public static int rolls;

  private static Counts probe(byte[] classFile, Consumer<IntConsumer> action) throws Exception {
    CountedMethods counted = new CountedMethods(new CounterManager(ThreadCounters.class));
    CountedMethods.Entry entry = counted.open(1, 0);
    byte[] probed =
        new ClassProber("Made", method -> method.name().equals("accept"), entry).rewrite(classFile);
    entry.commit();
    action.accept(Bytecodes.instanceOf(probed));
    return counted.changes();
  }

  public static void mayThrow(int value) {
    if (value == 0) {
      throw new ArithmeticException();
    }
  }

  /** Jumps, switches, loops and handlers of any shape, with each line keeping its own count. */
  @Property(seed = "6", tries = 400)
  void derivedCountsEqualThoseThatTheCodeKeepsItself(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    byte[] classFile = Bytecodes.classWith(randomCode(random));
    visits = new int[LINES + 1];
    Counts counts =
        probe(
            classFile,
            made -> {
              for (int call = 0; call < 20; call++) {
                dice = random.ints(1000, 0, 4).toArray();
                rolls = 0;
                try {
                  made.accept(0);
                } catch (ArithmeticException | ArrayIndexOutOfBoundsException e) {
                  // Leaving by an exception is one of the things under test.
                }
              }
            });
    MethodCounts method = counts.methods().get(0);
    assertThat(method.invocations()).isEqualTo(20);
    Map<Integer, Long> expected = new TreeMap<>();
    for (int line = 1; line <= LINES; line++) {
      expected.put(line, (long) visits[line]);
    }
    expected.keySet().removeIf(line -> visits[line] == 0 && !method.lines().containsKey(line));
    assertThat(method.lines()).containsAllEntriesOf(expected);
  }

  private static MethodNode randomCode(Random random) {
    MethodNode code = Bytecodes.newAccept();
    List<Label> lines = new ArrayList<>();
    for (int line = 0; line <= LINES; line++) {
      lines.add(new Label());
    }
    Label handler = new Label();
    int from = random.nextInt(LINES - 1);
    code.visitTryCatchBlock(
        lines.get(from),
        lines.get(from + 1 + random.nextInt(LINES - from - 1)),
        handler,
        "java/lang/ArithmeticException");
    for (int line = 1; line <= LINES; line++) {
      code.visitLabel(lines.get(line - 1));
      code.visitLineNumber(line, lines.get(line - 1));
      countAndRoll(code, line);
      Label any = lines.get(random.nextInt(LINES + 1));
      switch (random.nextInt(5)) {
        case 0 -> code.visitJumpInsn(Opcodes.IFEQ, any);
        case 1 ->
            code.visitTableSwitchInsn(0, 1, lines.get(line), any, lines.get(random.nextInt(LINES)));
        case 2 -> code.visitMethodInsn(Opcodes.INVOKESTATIC, SELF, "mayThrow", "(I)V", false);
        case 3 -> {
          code.visitInsn(Opcodes.DUP);
          code.visitInsn(Opcodes.IDIV);
          code.visitInsn(Opcodes.POP);
        }
        default -> {
          code.visitJumpInsn(Opcodes.IFNE, lines.get(line));
          code.visitJumpInsn(Opcodes.GOTO, any);
        }
      }
    }
    code.visitLabel(lines.get(LINES));
    code.visitLineNumber(LINES + 1, lines.get(LINES));
    code.visitInsn(Opcodes.RETURN);
    code.visitLabel(handler);
    code.visitLineNumber(LINES + 2, handler);
    code.visitInsn(Opcodes.POP);
    code.visitJumpInsn(Opcodes.GOTO, lines.get(random.nextInt(LINES + 1)));
    return code;
  }

  /** {@code visits[line]++}, and then {@code dice[rolls++]}, which throws once the dice run out. */
  private static void countAndRoll(MethodNode code, int line) {
    code.visitFieldInsn(Opcodes.GETSTATIC, SELF, "visits", "[I");
    code.visitIntInsn(Opcodes.SIPUSH, line);
    for (int opcode :
        new int[] {Opcodes.DUP2, Opcodes.IALOAD, Opcodes.ICONST_1, Opcodes.IADD, Opcodes.IASTORE}) {
      code.visitInsn(opcode);
    }
    code.visitFieldInsn(Opcodes.GETSTATIC, SELF, "dice", "[I");
    code.visitFieldInsn(Opcodes.GETSTATIC, SELF, "rolls", "I");
    for (int opcode : new int[] {Opcodes.DUP, Opcodes.ICONST_1, Opcodes.IADD}) {
      code.visitInsn(opcode);
    }
    code.visitFieldInsn(Opcodes.PUTSTATIC, SELF, "rolls", "I");
    code.visitInsn(Opcodes.IALOAD);
  }

  /** As Kotlin compiles a constructor whose argument for its superclass's always throws. */
  @Test
  void constructorThatNeverReachesItsSuperclassVerifies() {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    writer.visit(Opcodes.V11, Opcodes.ACC_PUBLIC, "Made", null, "java/lang/Object", null);
    MethodNode code = new MethodNode(Opcodes.ACC_PUBLIC, "<init>", "([I)V", null, null);
    code.visitVarInsn(Opcodes.ALOAD, 1);
    code.visitInsn(Opcodes.ARRAYLENGTH);
    Label next = new Label();
    code.visitLabel(next);
    code.visitLineNumber(2, next);
    code.visitInsn(Opcodes.ACONST_NULL);
    code.visitInsn(Opcodes.ATHROW);
    code.accept(writer);
    CountedMethods.Entry entry =
        new CountedMethods(new CounterManager(ThreadCounters.class)).open(1, 0);
    byte[] probed = new ClassProber("Made", method -> true, entry).rewrite(writer.toByteArray());
    assertThat(entry.commit()).isTrue();
    assertThat(Bytecodes.define("Made", probed).getConstructors()).hasSize(1);
  }

  private static byte[] callingOnEachOf(int lines) {
    MethodNode code = Bytecodes.newAccept();
    for (int line = 1; line <= lines; line++) {
      Label start = new Label();
      code.visitLabel(start);
      code.visitLineNumber(line, start);
      code.visitInsn(Opcodes.ICONST_1);
      code.visitMethodInsn(Opcodes.INVOKESTATIC, SELF, "mayThrow", "(I)V", false);
    }
    code.visitInsn(Opcodes.RETURN);
    return Bytecodes.classWith(code);
  }

  @Test
  void methodThatWouldNoLongerBeCompiledIsLeftAndNamed() throws Exception {
    Counts counts = probe(callingOnEachOf(1500), made -> made.accept(0));
    assertThat(counts.methods()).isEmpty();
    assertThat(counts.skipped().get("Made.accept")).contains("too big for the JVM to compile");
  }

  @Test
  void methodThatWouldNoLongerLoadIsLeftAndNamed() throws Exception {
    Counts counts = probe(callingOnEachOf(12_000), made -> made.accept(0));
    assertThat(counts.methods()).isEmpty();
    assertThat(counts.skipped().get("Made.accept")).contains("too big for the JVM to load");
  }

  @Test
  void methodThatWasNeverCompiledIsCounted() throws Exception {
    Counts counts = probe(callingOnEachOf(2500), made -> made.accept(0));
    assertThat(counts.methods().get(0).lines()).hasSize(2500).doesNotContainValue(0L);
  }

  @Test
  void straightCodeWithNoCallNeedsOneProbe() {
    MethodNode code = Bytecodes.newAccept();
    for (int line = 1; line <= LINES; line++) {
      Label start = new Label();
      code.visitLabel(start);
      code.visitLineNumber(line, start);
      code.visitIincInsn(1, 1);
    }
    code.visitInsn(Opcodes.RETURN);
    assertThat(new ProbePlan(new FlowGraph("Made", code)).edges())
        .filteredOn(edge -> edge.counter != Edge.DERIVED)
        .hasSize(1);
  }
}
