package dev.hotline.e2e.attach;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.BusyProgram;
import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Nothing of an attach goes on once it has ended. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
class LeavingIT {
  private static final int METHODS = 300;
  private static final int LOADS_PER_ROUND = 10_000;

  @RegisterExtension final Sandbox box = new Sandbox();

  @OnEachJdk
  void classesThatComeAndGoLaterLeaveNoMemoryBehind(int feature) throws Exception {
    Jdk jdk = Jdks.of(feature);
    StringBuilder source = new StringBuilder("public class Big {");
    IntStream.range(0, METHODS).forEach(i -> source.append("void m" + i + "() {}"));
    Files.writeString(box.file("Big.java"), source + "}");
    box.exec(jdk.tool("javac"), "Big.java").succeeded();
    List<String> flags = List.of("-XX:NativeMemoryTracking=summary", "-XX:+UseSerialGC");
    Running target = box.start(box.java(jdk, flags, "Unloading", "Big.class"));
    target.type("x").awaitOutput("round 0");

    box.hotline("attach", target.pid(), "--duration", "200ms").succeeded();

    long before = allocated(jdk, target);
    target.type("x").awaitOutput("round 1");
    // A hook that asks for the ids of a class's methods leaves eight bytes for each.
    assertThat(allocated(jdk, target) - before).isLessThan(METHODS * LOADS_PER_ROUND);
  }

  @OnEachJdk
  void threadsFilesAndFlagsAreAsBefore(int feature) throws Exception {
    Jdk jdk = Jdks.of(feature);
    Running target = BusyProgram.start(box, jdk, "idle", "-XX:+UnlockDiagnosticVMOptions");
    List<String> before = state(jdk, target);

    for (int i = 0; i < 2; i++) {
      box.hotline("attach", target.pid(), "--duration", "200ms").succeeded();
    }

    target.await("the agent's threads to end", () -> target.agentThreads().isEmpty());
    assertThat(state(jdk, target)).containsExactlyInAnyOrderElementsOf(before);
    BusyProgram.assertUnharmed(target);
  }

  private List<String> state(Jdk jdk, Running target) throws Exception {
    List<String> state = new ArrayList<>();
    box.exec(jdk.tool("jcmd"), target.pid(), "VM.flags", "-all")
        .out()
        .lines()
        .filter(line -> line.matches(".*(DebugNonSafepoints|EnableDynamicAgentLoading).*"))
        .forEach(state::add);
    assertThat(state).hasSize(2);
    state.add(
        box.exec(jdk.tool("jcmd"), target.pid(), "Compiler.directives_print").succeeded().out());
    for (Path descriptor : target.proc("fd")) {
      String file = Files.readSymbolicLink(descriptor).toString();
      // The JVM keeps the socket of any attach, and async-profiler the directory of the threads.
      if (!file.startsWith("socket:") && !file.endsWith("/task")) {
        state.add(file);
      }
    }
    return state;
  }

  /** The bytes that the JVM has for classes and for its internals, other than its metaspace. */
  private long allocated(Jdk jdk, Running target) throws Exception {
    String summary = box.exec(jdk.tool("jcmd"), target.pid(), "VM.native_memory", "scale=b").out();
    List<Long> sizes =
        Pattern.compile("(?s)(?:Class|Internal) \\(reserved.*?malloc=(\\d+)")
            .matcher(summary)
            .results()
            .map(match -> Long.parseLong(match.group(1)))
            .toList();
    assertThat(sizes).hasSize(2);
    return sizes.get(0) + sizes.get(1);
  }
}
