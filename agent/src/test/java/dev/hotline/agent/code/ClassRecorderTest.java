package dev.hotline.agent.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotline.format.Block;
import dev.hotline.format.BlockSink;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.Event;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import dev.hotline.format.WindowBuilder;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.bytebuddy.dynamic.loading.ByteArrayClassLoader;
import net.bytebuddy.dynamic.loading.ByteArrayClassLoader.PersistenceHandler;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

class ClassRecorderTest {
  private final List<Class<?>> loaded = new ArrayList<>();
  private final List<Block> written = new ArrayList<>();
  private final ClassRecorder recorder =
      new ClassRecorder(() -> loaded.toArray(new Class<?>[0]), new CodeBudget(1 << 20));

  @Test
  void classThatIsDeployedAnewIsDescribedAndStoredToo() throws Exception {
    load("Old.java");
    sample("Shop");
    sample("Shop");
    load("New.java");
    sample("Shop");

    assertThat(sourceFiles()).containsExactly("Old.java", "New.java");
    assertThat(written).filteredOn(ClassBytes.class::isInstance).hasSize(2);
  }

  @Test
  void equalClassesOfManyLoadersAreWrittenOnce() throws Exception {
    for (int i = 0; i < 5; i++) {
      load("Shop.java");
      sample("Shop");
    }

    assertThat(written).hasSize(2);
  }

  @Test
  void callerIsDescribedAtOnceAndStoredWhenItRuns() throws Exception {
    load("Shop.java");

    sample("Callee", "Shop");
    assertThat(written).singleElement().isInstanceOf(ClassInfo.class);

    sample("Shop");
    assertThat(written).hasSize(2).last().isInstanceOf(ClassBytes.class);
  }

  @Test
  void classThatAFullHeapKeptOutIsWrittenWithTheNextWindow() throws Exception {
    load("Shop.java");
    BlockSink full =
        block -> {
          throw new OutOfMemoryError();
        };
    assertThatThrownBy(() -> sample(full, "Shop")).isInstanceOf(OutOfMemoryError.class);

    sample("Other");

    assertThat(written).hasExactlyElementsOfTypes(ClassInfo.class, ClassBytes.class);
  }

  private List<String> sourceFiles() {
    return written.stream()
        .filter(ClassInfo.class::isInstance)
        .map(info -> ((ClassInfo) info).sourceFile())
        .toList();
  }

  private void load(String sourceFile) throws ClassNotFoundException {
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V11, Opcodes.ACC_PUBLIC, "Shop", null, "java/lang/Object", null);
    writer.visitSource(sourceFile, null);
    Map<String, byte[]> files = Map.of("Shop", writer.toByteArray());
    loaded.add(
        new ByteArrayClassLoader(null, files, PersistenceHandler.MANIFEST).loadClass("Shop"));
  }

  private void sample(String... classNames) throws IOException {
    sample(written::add, classNames);
  }

  private void sample(BlockSink out, String... classNames) throws IOException {
    Frame[] stack = new Frame[classNames.length];
    for (int i = 0; i < stack.length; i++) {
      stack[i] = new Frame(new Method(classNames[i], "run", "()V"), 0, 1, FrameKind.C2);
    }
    WindowBuilder window = new WindowBuilder(0);
    window.accept(0, Event.CPU, "main", stack, 1, Sum.NONE);
    Window built = window.build();
    recorder.record(built.stacks(), built.sums(), List.of(), out);
  }
}
