package dev.hotline.annotator.attribution;

import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.fixture.RawProfile;
import dev.hotline.annotator.profile.Architecture;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.CompiledCode;
import dev.hotline.format.DebugRecords;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.StackTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Records the specimens anew on each JDK that it is given. CONTRIBUTING.md has the command. */
final class Rerecord {
  static final List<String> ON_C1 =
      List.of("Divides", "Misses", "InlinedCalls", "Exponentials", "Allocations", "Accounts");

  // One small nmethod for each kernel, with the barriers of the usual collector.
  private static final String FLAGS =
      "-Xbatch -XX:+UseG1GC -Xmx256m -XX:-UseOnStackReplacement -XX:LoopMaxUnroll=2"
          + " -XX:CompileCommand=quiet -XX:CompileCommand=dontinline,Shapes*::run";

  private Rerecord() {}

  public static void main(String[] homes) throws Exception {
    for (String home : homes) {
      record(home, 4, "-c2", Shapes.kernels());
      record(home, 1, "-c1", ON_C1);
      record(home, 3, "-c1-counting", List.of("Guesses"));
    }
  }

  private static void record(String home, int level, String suffix, List<String> kernels)
      throws Exception {
    String wanted = System.getProperty("kernels", ".*");
    List<String> chosen = kernels.stream().filter(name -> name.matches(wanted)).toList();
    if (chosen.isEmpty()) {
      return;
    }
    FrameKind tier = level == 4 ? FrameKind.C2 : FrameKind.C1;
    Path file = Path.of("target/shapes.hotline");
    List<String> command = new ArrayList<>(List.of(home + "/bin/java"));
    command.add("-javaagent:../../agent/target/hotline-agent.jar=interval=250us,output=" + file);
    command.addAll(List.of(FLAGS.split(" ")));
    command.add("-XX:TieredStopAtLevel=" + level);
    command.addAll(List.of("-cp", Shapes.CLASSES.toString(), "Shapes"));
    command.addAll(chosen);
    if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
      throw new IOException("the kernels failed on " + home);
    }
    Profile profile = RawProfile.of(file);
    String feature = profile.recordings().get(0).run().text(Fact.JAVA_VERSION).split("\\D")[0];
    boolean onArm = profile.recordings().get(0).architecture().orElseThrow() == Architecture.ARM64;
    for (String kernel : chosen) {
      Path text = SpecimenText.file(feature + suffix + (onArm ? SpecimenText.ARM64 : ""), kernel);
      Files.createDirectories(text.getParent());
      Files.write(text, SpecimenText.rows(extract(profile, "Shapes$" + kernel + ".run", tier)));
    }
  }

  private static Specimen extract(Profile profile, String method, FrameKind tier)
      throws IOException {
    Map<Sample, SampledStack> own = new LinkedHashMap<>();
    for (Sample sample : profile.samples()) {
      SampledStack stack = new SampledStack(profile.stacks(), sample.stack());
      if (stack.tier() == tier && stack.java().get(0).method().qualifiedName().equals(method)) {
        own.put(sample, stack);
      }
    }
    Recording recording = profile.recordings().get(0);
    CompiledCode code =
        own.keySet().stream()
            .filter(sample -> recording.code().containsKey(sample.code()))
            .collect(Collectors.groupingBy(Sample::code, Collectors.summingLong(Sample::count)))
            .entrySet()
            .stream()
            .max(Map.Entry.comparingByValue())
            .map(hottest -> recording.code().get(hottest.getKey()))
            .orElseThrow(() -> new IOException(method + " never ran in " + tier));
    Specimen it = copy(code, recording);
    Map<Specimen.Hit, Long> counts = new LinkedHashMap<>();
    own.forEach(
        (sample, stack) -> {
          List<Frame> frames = new ArrayList<>(stack.java());
          stack.beyond().stream().limit(1).forEach(frames::add);
          if (sample.code() == code.id() || stack.isInCall()) {
            int offset =
                stack.isInCall() ? Specimen.IN_STUB : (int) (sample.address() - code.address());
            counts.merge(new Specimen.Hit(0, offset, frames), sample.count(), Long::sum);
            frames.forEach(frame -> it.methods.putIfAbsent(frame.method(), 0));
          }
        });
    counts.forEach((hit, n) -> it.hits.add(new Specimen.Hit(n, hit.offset(), hit.frames())));
    it.hits.sort(Comparator.comparingInt(Specimen.Hit::offset));
    return it;
  }

  private static Specimen copy(CompiledCode code, Recording recording) throws IOException {
    Specimen it = new Specimen();
    it.address = code.address();
    it.bytes = code.bytes();
    DebugRecords records = code.records();
    StackTree scopes = records.scopes();
    it.methods.put(code.method(), 0);
    scopes.frames().forEach(f -> it.methods.put(f.method(), records.bytecodeLength(f.method())));
    for (int record = 0; record < records.size(); record++) {
      List<Frame> frames = new ArrayList<>();
      for (int at = records.scope(record); at != StackTree.EMPTY; at = scopes.caller(at)) {
        frames.add(0, scopes.frame(at));
      }
      it.records.put(records.offset(record), frames);
    }
    MachineCode machine = InstructionSets.decode(recording, code).orElseThrow();
    List<String> called = new ArrayList<>();
    for (int index = 0; index < machine.size(); index++) {
      called.add(machine.op(index).isCall() ? machine.insn(index).callee() : "");
    }
    it.stubs.putAll(recording.stubs());
    it.stubs.values().retainAll(called);
    return it;
  }
}
