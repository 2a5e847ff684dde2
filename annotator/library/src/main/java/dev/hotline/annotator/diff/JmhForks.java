package dev.hotline.annotator.diff;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.Samples;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds JMH's benchmarks in a recording of its whole command, by the stubs that it generates. Each
 * has a time of its own to fill, so each is compared by itself.
 */
public final class JmhForks {
  // As in com.acme.jmh_generated.Sort_quick_jmhTest.quick_avgt_jmhStub.
  private static final Pattern STUB =
      Pattern.compile("(.*)jmh_generated\\.(.+)_jmhTest\\.(.+)_([a-z]+)_jmhStub");

  private JmhForks() {}

  /**
   * The forks of each benchmark, under a name such as {@code com.acme.Sort.quick:avgt}, and without
   * what JMH does around the stub.
   */
  public static SortedMap<String, Profile> in(Profile profile) {
    StackTree stacks = profile.stacks();
    List<String> ofFrame = stacks.frames().stream().map(it -> nameOf(it.method())).toList();
    SortedMap<String, Profile> forks = new TreeMap<>();
    if (ofFrame.stream().allMatch(String::isEmpty)) {
      return forks;
    }
    List<String> ofStack = new ArrayList<>(List.of(""));
    BitSet inRunner = new BitSet();
    for (int stack = 1; stack < stacks.size(); stack++) {
      inRunner.set(
          stack,
          inRunner.get(stacks.caller(stack))
              || stacks.frame(stack).method().className().startsWith("org.openjdk.jmh.runner."));
      String outer = ofStack.get(stacks.caller(stack));
      ofStack.add(outer.isEmpty() ? ofFrame.get(stacks.frameId(stack)) : outer);
    }
    SortedMap<Integer, SortedSet<String>> ofRecording = new TreeMap<>();
    Samples.Builder kept = new Samples.Builder();
    for (Sample sample : profile.samples()) {
      String name = ofStack.get(sample.stack());
      if (!name.isEmpty()) {
        ofRecording.computeIfAbsent(sample.recording(), it -> new TreeSet<>()).add(name);
      }
      // A benchmark may have threads of its own, which have neither a stub nor JMH's runner.
      if (!name.isEmpty() || !inRunner.get(sample.stack())) {
        kept.add(sample);
      }
    }
    Map<String, List<Integer>> recordings = new HashMap<>();
    ofRecording.forEach(
        (recording, names) ->
            recordings
                .computeIfAbsent(String.join(",", names), it -> new ArrayList<>())
                .add(recording));
    Profile measured = profile.with(stacks, kept.build());
    recordings.forEach((name, some) -> forks.put(name, measured.only(some)));
    return forks;
  }

  /** The methods of a group have stubs of their own, in the class that has the group's name. */
  private static String nameOf(Method method) {
    Matcher stub = STUB.matcher(method.name().endsWith("_jmhStub") ? method.qualifiedName() : "");
    if (!stub.matches()) {
      return "";
    }
    String type = stub.group(2);
    int end =
        type.endsWith("_" + stub.group(3))
            ? type.length() - stub.group(3).length() - 1
            : type.lastIndexOf('_');
    return stub.group(1)
        + (end < 0 ? type : type.substring(0, end) + "." + type.substring(end + 1))
        + ":"
        + stub.group(4);
  }

  /** Whether a name is a benchmark's, in any mode but that of single shots. */
  static boolean isTimed(String benchmark) {
    return !benchmark.isEmpty() && !benchmark.matches("(?s)[^:]*:ss(:.*)?");
  }
}
