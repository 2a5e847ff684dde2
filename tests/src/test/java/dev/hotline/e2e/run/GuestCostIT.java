package dev.hotline.e2e.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.e2e.harness.Jdks;
import dev.hotline.e2e.harness.OnEachJdk;
import dev.hotline.e2e.harness.Running;
import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the agent has its JVM load and compile, which is most of what it costs. */
@EnabledOnOs(value = OS.LINUX, architectures = "amd64")
@Smoke
class GuestCostIT {
  /** Each of these costs a start from five to hundreds of milliseconds. */
  private static final List<String> COSTLY =
      List.of(
          "dev\\.hotline\\..*\\$\\$Lambda.*",
          "dev\\.hotline\\.shaded\\.bytebuddy\\..*",
          "java\\.lang\\.ProcessHandleImpl",
          "java\\.lang\\.management\\..*",
          "java\\.net\\.JarURLConnection",
          "java\\.security\\.Provider",
          "java\\.util\\.concurrent\\.CompletableFuture",
          "jdk\\.jfr\\..*");

  @RegisterExtension final Sandbox box = new Sandbox();

  @OnEachJdk
  void emptyProgramLoadsNothingCostly(int feature) throws Exception {
    Path log = box.file("classes.log");
    List<String> flags = List.of("-Xlog:class+load:file=" + log + ":none", Sandbox.agent(""));

    box.exec(box.java(Jdks.of(feature), flags, "Quiet")).succeeded();

    List<String> loaded = Files.readAllLines(log).stream().map(it -> it.split(" ")[0]).toList();
    assertThat(loaded).contains("dev.hotline.format.Window");
    assertThat(loaded).filteredOn(name -> COSTLY.stream().anyMatch(name::matches)).isEmpty();
  }

  @Test
  void agentIsKeptFromC2WithoutAWordOnStdout() throws Exception {
    Running quiet = box.start(box.java(Jdks.target(), Sandbox.agent(""), "Quiet"));
    Path jcmd = Jdks.target().tool("jcmd");
    // Until then the JVM may have no handler for the signal that jcmd sends.
    quiet.await("the profile", () -> Files.exists(box.file("profile.hotline")));

    quiet.await(
        "the directive",
        () ->
            box.exec(jcmd, quiet.pid(), "Compiler.directives_print")
                .out()
                .matches("(?s).*dev/hotline/agent/.*?c2 directives:.*?Exclude:true.*"));

    assertThat(quiet.finish().succeeded().out()).isEmpty();
  }
}
