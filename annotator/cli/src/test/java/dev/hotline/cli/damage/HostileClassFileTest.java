package dev.hotline.cli.damage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.ClassInfo;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;

/** Class files that chance would seldom make, and whose reader trusts them. */
class HostileClassFileTest extends InWorkspace {
  private static ClassWriter type() {
    ClassWriter type = new ClassWriter(0);
    type.visit(Opcodes.V17, 0, "A", null, "java/lang/Object", null);
    return type;
  }

  private void record(String name, byte[] classFile) throws IOException {
    ClassBytes file = new ClassBytes("A", classFile);
    new Recorded()
        .block(new ClassInfo("A", "", "", "", file.hash(), Set.of()))
        .block(file)
        .add(900, "A.f:1")
        .writeTo(project.path(name));
  }

  private void assertIsPassedOver(byte[] classFile) throws IOException {
    record(Trial.WHOLE, type().toByteArray());
    record(Trial.INPUT, classFile);
    Trial trial = new Trial(project);
    trial.everyView("a class file");

    trial.assertNoFault();
    assertThat(jsonReport(Trial.INPUT).selves()).containsEntry("A.java:1", 900L);
  }

  @Test
  void annotationsThatNestWithoutEnd() throws IOException {
    ClassWriter type = type();
    Deque<AnnotationVisitor> open = new ArrayDeque<>();
    open.push(type.visitAnnotation("LB;", true));
    while (open.size() < 100_000) {
      open.push(open.element().visitArray("value"));
    }
    open.forEach(AnnotationVisitor::visitEnd);

    assertIsPassedOver(type.toByteArray());
  }

  @Test
  void anAttributeThatClaimsAGigabyte() throws IOException {
    ClassWriter type = type();
    type.visitSource(null, "mark");
    String bytes = new String(type.toByteArray(), ISO_8859_1);

    assertIsPassedOver(
        bytes
            .replace("SourceDebugExtension", "AnAttributeOfOurOwn_")
            .replace("\0\0\0\4mark", "\100\0\0\4mark")
            .getBytes(ISO_8859_1));
  }
}
