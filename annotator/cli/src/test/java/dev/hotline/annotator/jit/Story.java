package dev.hotline.annotator.jit;

import dev.hotline.annotator.bytecode.ClassFile;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.Workspace;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.Compilation;
import dev.hotline.format.CompiledCode;
import dev.hotline.format.DebugRecords;
import dev.hotline.format.Deoptimization;
import dev.hotline.format.Event;
import dev.hotline.format.InlineDecision;
import dev.hotline.format.JitLog;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.WindowBuilder;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What the JIT did to {@code Trace.java} in one JVM, and where the samples fell.
 *
 * <p>A stack reads {@code C2 trace/shade > C1 blend}: physical frames from the outermost, each with
 * its tier and the methods that are inlined into it. Each frame is at its call of the next, and a
 * last method in brackets is one whose call the last frame is at.
 */
final class Story {
  static final String SOURCE =
      """
      package ray;

      class Trace {
        interface Shape {
          long hit(long x);
        }

        static class Ball implements Shape {
          public long hit(long x) {
            return x * x;
          }
        }

        static class Box implements Shape {
          public long hit(long x) {
            return x + x;
          }
        }

        static long trace(Shape shape, long x) {
          x = shade(x);
          x += shape.hit(x);
          x += (long) Math.sqrt(x);
          return blend(x);
        }

        static long shade(long x) {
          return blend(x) ^ x;
        }

        static long blend(long x) {
          return x < 2 ? x : x * 31 + blend(x / 2);
        }
      }
      """;

  private static final long START_MILLIS = 1_700_000_000_000L;
  private static final List<String> CLASSES = List.of("", "$Shape", "$Ball", "$Box");

  final Recorded recorded = new Recorded().fact(Fact.START_MILLIS, START_MILLIS);
  final Map<String, Number> limits =
      new HashMap<>(Map.of("FreqInlineSize", 10, "MaxInlineSize", 5, "C1MaxInlineSize", 7));

  private final Workspace project;
  private final Map<Method, MethodCalls> methods = new HashMap<>();
  private final List<Compilation> compilations = new ArrayList<>();
  private final List<InlineDecision> decisions = new ArrayList<>();
  private final List<Deoptimization> deoptimizations = new ArrayList<>();
  private final WindowBuilder window = new WindowBuilder(0, (address, nanos, stack) -> address);
  private long millis = 9000;
  private long code;

  Story(Workspace project) throws IOException {
    this.project = project;
    if (!Files.exists(project.path("classes"))) {
      project.compile(project.write("ray/Trace.java", SOURCE), "classes");
    }
    for (String nested : CLASSES) {
      Path file = project.path("classes/ray/Trace" + nested + ".class");
      methods.putAll(
          ClassFile.eachMethod(
              new ClassBytes("ray.Trace" + nested, Files.readAllBytes(file)), MethodCalls::of));
      recorded.classFile(project.path("classes"), "ray.Trace" + nested);
    }
  }

  /** A compilation that ends at some time, whose decisions follow. Its id counts from 1. */
  Story compiles(String root, int level, long endMillis) {
    int id = compilations.size() + 1;
    String compiler = level < 4 ? "c1" : "c2";
    compilations.add(
        new Compilation(id, method(root), compiler, level, false, START_MILLIS + endMillis));
    return this;
  }

  Story inlines(String caller, String callee, String reason) {
    return decides(caller, callee, true, reason);
  }

  Story declines(String caller, String callee, String reason) {
    return decides(caller, callee, false, reason);
  }

  private Story decides(String caller, String callee, boolean inlined, String reason) {
    int bci = frame(caller, callee, FrameKind.JAVA).bci();
    decisions.add(
        new InlineDecision(
            compilations.size(), method(caller), bci, method(callee), inlined, reason));
    return this;
  }

  Story deoptimizes(String caller, String callee, String reason, int times) {
    Frame place = frame(caller, callee, FrameKind.JAVA);
    deoptimizations.add(new Deoptimization(1, place, reason, "reinterpret", times));
    return this;
  }

  /** Stores code with records in these scopes. The samples that follow are in it, at this time. */
  Story runs(long id, long atMillis, String... scopes) {
    StackTree.Builder tree = new StackTree.Builder();
    int[] ids = List.of(scopes).stream().mapToInt(it -> tree.add(stack("C2 " + it))).toArray();
    int[] offsets = IntStream.range(0, ids.length).toArray();
    DebugRecords records = new DebugRecords(tree.build(), offsets, ids, Map.of());
    recorded.block(new CompiledCode(id, id, method(scopes[0].split("/")[0]), new byte[9], records));
    code = id;
    millis = atMillis;
    return this;
  }

  /** The time of the samples that follow. */
  Story at(long atMillis) {
    millis = atMillis;
    return this;
  }

  Story samples(int count, String stack) {
    for (int i = 0; i < count; i++) {
      window.accept(millis * 1_000_000, Event.CPU, "main", stack(stack), 1, code);
    }
    code = 0;
    return this;
  }

  /** Adds the recording to the default profile, with a log if it has a compilation. */
  void record() throws IOException {
    if (!compilations.isEmpty()) {
      recorded.block(new JitLog(limits, compilations, decisions, deoptimizations));
    }
    project.record(recorded.atMillis(millis).block(window.build()));
  }

  private Frame[] stack(String text) {
    List<String> names = new ArrayList<>();
    List<FrameKind> kinds = new ArrayList<>();
    for (String physical : text.split(" > ")) {
      String[] words = physical.split("[ /]");
      for (int i = 1; i < words.length; i++) {
        names.add(words[i]);
        kinds.add(i == 1 ? FrameKind.valueOf(words[0]) : FrameKind.INLINED);
      }
    }
    List<Frame> frames = new ArrayList<>();
    for (int i = 0; i < names.size() && !names.get(i).startsWith("["); i++) {
      String next = i + 1 < names.size() ? names.get(i + 1).replaceAll("[\\[\\]]", "") : "";
      frames.add(frame(names.get(i), next, kinds.get(i)));
    }
    Collections.reverse(frames);
    return frames.toArray(Frame[]::new);
  }

  /** At the call of a method, or with no such call at the first statement. */
  private Frame frame(String name, String callee, FrameKind kind) {
    Method method = method(name);
    int declared = SOURCE.indexOf("long " + method.name() + "(", SOURCE.indexOf(owner(name)));
    int first = (int) SOURCE.substring(0, declared).lines().count() + 1;
    return methods.get(method).invokes().entrySet().stream()
        .filter(it -> it.getValue().named().name().equals(callee.replaceFirst(".*\\.", "")))
        .map(it -> new Frame(method, it.getKey(), it.getValue().line(), kind))
        .findFirst()
        .orElse(new Frame(method, 0, first, kind));
  }

  private static String owner(String name) {
    return name.contains(".") ? name.substring(0, name.indexOf('.')) : "Trace";
  }

  private Method method(String name) {
    return methods.keySet().stream()
        .filter(it -> it.qualifiedName().matches(".*[.$]" + name))
        .findFirst()
        .orElseThrow();
  }
}
