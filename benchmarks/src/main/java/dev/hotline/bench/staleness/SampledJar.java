package dev.hotline.bench.staleness;

import dev.hotline.format.ClassFiles;
import dev.hotline.format.Event;
import dev.hotline.format.ProfileFile;
import dev.hotline.format.ProfileWriter;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import dev.hotline.format.Sum;
import dev.hotline.format.WindowBuilder;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Writes the profile that a jar's methods would give if they were sampled, without running them.
 */
final class SampledJar {
  private static final long INTERVAL_NANOS = 1_000_000;
  private static final int WINDOW = 10_000;

  private final Map<String, ClassFiles.Kept> classes = new HashMap<>();
  private final Map<String, List<Frame>> framesByFile = new TreeMap<>();

  /** Each method with lines gets a sample on a random one of them. */
  SampledJar(Path jar, Published project, Random random) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().endsWith(".class") && !entry.getName().startsWith("META-INF/")) {
          byte[] bytes = zip.getInputStream(entry).readAllBytes();
          ClassNode type = new ClassNode();
          new ClassReader(bytes).accept(type, ClassReader.SKIP_FRAMES);
          if (type.sourceFile != null && project.built(type.sourceFile)) {
            String name = type.name.replace('/', '.');
            classes.put(name, ClassFiles.keep(name, bytes, ""));
            type.methods.forEach(method -> sample(type, method, random));
          }
        }
      }
    }
    framesByFile.values().forEach(frames -> Collections.shuffle(frames, random));
  }

  private void sample(ClassNode type, MethodNode method, Random random) {
    List<Integer> lines = new ArrayList<>();
    for (AbstractInsnNode insn : method.instructions) {
      if (insn instanceof LineNumberNode number && number.line > 0) {
        lines.add(number.line);
      }
    }
    if (!lines.isEmpty()) {
      String file = type.name.substring(0, type.name.lastIndexOf('/') + 1) + type.sourceFile;
      Method sampled = new Method(type.name.replace('/', '.'), method.name, method.desc);
      int line = lines.get(random.nextInt(lines.size()));
      framesByFile
          .computeIfAbsent(file, f -> new ArrayList<>())
          .add(new Frame(sampled, Frame.NO_BCI, line, FrameKind.JAVA));
    }
  }

  /** One sample of each of a file's first methods. */
  void write(Path profile, int methodsPerFile) throws IOException {
    write(
        profile,
        framesByFile.values().stream()
            .flatMap(it -> it.stream().limit(methodsPerFile))
            .map(frame -> new Frame[] {frame})
            .iterator());
  }

  /** The frames of each source file, one for each method. */
  Map<String, List<Frame>> frames() {
    return framesByFile;
  }

  /** As the agent does, it stores only the classes that have samples. */
  void write(Path profile, Iterator<Frame[]> stacks) throws IOException {
    Set<String> sampled = new LinkedHashSet<>();
    long samples = 0;
    Files.deleteIfExists(profile);
    ProfileFile.create(profile);
    try (ProfileWriter out = new ProfileWriter(profile, Files.size(profile))) {
      out.write(new Run().with(Fact.ENGINE, "cpu-clock").with(Fact.INTERVAL_NANOS, INTERVAL_NANOS));
      while (stacks.hasNext()) {
        WindowBuilder window = new WindowBuilder(samples * INTERVAL_NANOS);
        for (int i = 0; i < WINDOW && stacks.hasNext(); i++) {
          Frame[] stack = stacks.next();
          window.accept(samples++ * INTERVAL_NANOS, Event.CPU, "main", stack, 1, Sum.NONE);
          for (Frame frame : stack) {
            ClassFiles.Kept type = classes.get(frame.method().className());
            if (sampled.add(frame.method().className()) && type != null) {
              type.writeTo(out);
            }
          }
        }
        out.write(window.build());
      }
      out.write(new Status(samples * INTERVAL_NANOS, samples * INTERVAL_NANOS, 0, 0, true));
    }
  }
}
