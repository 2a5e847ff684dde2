package dev.hotline.annotator.attribution;

import dev.hotline.annotator.attribution.tree.ObservedCalls;
import dev.hotline.annotator.bytecode.ClassFile;
import dev.hotline.annotator.bytecode.MethodCode;
import dev.hotline.annotator.profile.Counted;
import dev.hotline.annotator.profile.Placement;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.Unit;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.ClassFiles;
import dev.hotline.format.CompiledCode;
import dev.hotline.format.DebugRecords;
import dev.hotline.format.Event;
import dev.hotline.format.ProfileFile;
import dev.hotline.format.ProfileWriter;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import dev.hotline.format.Stubs;
import dev.hotline.format.Sum;
import dev.hotline.format.WindowBuilder;
import dev.hotline.stack.Frame;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import dev.hotline.stack.ThreadRole;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One nmethod with all that a profile says about it. It is open for a test to damage. */
final class Specimen {
  static final int IN_STUB = -1;
  private static final long ID = 7;

  /** Frames run from the compiled method inwards. */
  record Hit(long count, int offset, List<Frame> frames) {}

  /** With the length of each one's bytecode. The compiled method is the first. */
  final Map<Method, Integer> methods = new LinkedHashMap<>();

  final Map<Long, String> stubs = new TreeMap<>();
  final SortedMap<Integer, List<Frame>> records = new TreeMap<>();
  final List<Hit> hits = new ArrayList<>();
  final List<ClassBytes> classes = new ArrayList<>(Shapes.classes());
  long address;
  byte[] bytes = {};
  Run run =
      new Run()
          .with(Fact.ARCH, "amd64")
          .with(Fact.ENGINE, "cpu-clock")
          .with(Fact.INTERVAL_NANOS, 1_000_000)
          .with(Fact.MAIN_CLASS, "Shapes");

  Method method() {
    return methods.keySet().iterator().next();
  }

  /** That of a method's bytecode in the classes. */
  int lengthOf(Method method) {
    return classes.stream()
        .flatMap(
            type -> Stream.ofNullable(ClassFile.eachMethod(type, MethodCode::length).get(method)))
        .findFirst()
        .orElseThrow();
  }

  long samples() {
    return hits.stream().mapToLong(Hit::count).sum();
  }

  private CompiledCode code() {
    StackTree.Builder scopes = new StackTree.Builder();
    int[] ids = records.values().stream().mapToInt(frames -> push(frames, scopes)).toArray();
    int[] offsets = records.keySet().stream().mapToInt(offset -> offset).toArray();
    return new CompiledCode(
        ID, address, method(), bytes, new DebugRecords(scopes.build(), offsets, ids, methods));
  }

  private static int push(List<Frame> frames, StackTree.Builder stacks) {
    int stack = StackTree.EMPTY;
    for (Frame frame : frames) {
      stack = stacks.push(stack, stacks.frameId(frame));
    }
    return stack;
  }

  /** The profile before attribution. */
  Profile profile() {
    StackTree.Builder stacks = new StackTree.Builder();
    List<Sample> samples = new ArrayList<>();
    for (Hit hit : hits) {
      boolean inCode = hit.offset() != IN_STUB;
      samples.add(
          new Sample(
              0,
              ThreadRole.PROGRAM,
              push(hit.frames(), stacks),
              inCode ? ID : Sum.NONE,
              inCode ? address + hit.offset() : Sum.NONE,
              hit.count(),
              hit.count(),
              Placement.JVM));
    }
    Map<String, List<ClassBytes>> files =
        classes.stream().collect(Collectors.groupingBy(ClassBytes::name));
    Recording recording =
        new Recording(run, Status.NONE, samples(), files, Map.of(ID, code()), stubs);
    return new Profile(
        Event.CPU,
        Unit.SAMPLES,
        List.of(recording),
        stacks.build(),
        samples,
        Map.of(),
        Map.of(),
        Counted.NONE,
        List.of());
  }

  /** Decodes the code anew, with nothing worked out yet. */
  Optional<Nmethod> decode() {
    Profile profile = profile();
    ObservedCalls calls = new ObservedCalls(profile.stacks());
    return Nmethod.Reader.of(profile.recordings().get(0), calls).read(code());
  }

  /** Writes a profile as the agent would. */
  void writeTo(Path file) throws IOException {
    writeTo(file, List.of(0L));
  }

  /** The same with all its samples once at each of some times. */
  void writeTo(Path file, List<Long> times) throws IOException {
    WindowBuilder window = new WindowBuilder(0, (at, nanos, frames) -> ID);
    for (Hit hit : hits) {
      List<Frame> frames = new ArrayList<>(hit.frames());
      Collections.reverse(frames);
      long at = hit.offset() == IN_STUB ? Sum.NONE : address + hit.offset();
      for (int i = 0; i < hit.count() * times.size(); i++) {
        window.accept(
            times.get(i % times.size()), Event.CPU, "main", frames.toArray(Frame[]::new), 1, at);
      }
    }
    ProfileFile.create(file);
    try (ProfileWriter out = new ProfileWriter(file, 1)) {
      out.write(run);
      out.write(new Stubs(stubs));
      out.write(code());
      for (ClassBytes type : classes) {
        ClassFiles.keep(type.name(), type.bytes().clone(), "").writeTo(out);
      }
      out.write(window.build());
      out.write(new Status(samples() * 1_000_000, samples() * 1_000_000, 0, 0, true));
    }
  }
}
