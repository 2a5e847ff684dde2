package dev.hotline.cli.system;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * The JDK's attach API. It signals whatever it is pointed at, so {@link CountedJvm} has to have
 * looked first. It would also wait for ever for a JVM that is frozen.
 */
final class JdkAttach extends AttachPort {
  private static final long PATIENCE_SECONDS = 20;

  private final long pid;
  private final Path temporary;

  private interface Load {
    void into(VirtualMachine jvm)
        throws IOException, AgentLoadException, AgentInitializationException;
  }

  JdkAttach(long pid, Path temporary) {
    this.pid = pid;
    this.temporary = temporary;
    // Halfway through this time it signals again, at which a slow JVM would print a thread dump.
    System.setProperty("sun.tools.attach.attachTimeout", Long.toString(3000 * PATIENCE_SECONDS));
  }

  @Override
  public boolean loadLibrary(Path library, String argument) throws IOException {
    return refusalOf(jvm -> jvm.loadAgentPath(library.toString(), argument)).isEmpty();
  }

  @Override
  public void loadAgent(Path jar, String argument) throws IOException {
    Optional<String> refusal = refusalOf(jvm -> jvm.loadAgent(jar.toString(), argument));
    if (refusal.isPresent()) {
      throw refusal.get().contains("EnableDynamicAgentLoading")
          ? new ExplainedException(TargetJvm.noDynamicAgents())
          : notLoaded(refusal.get());
    }
  }

  private Optional<String> refusalOf(Load load) throws IOException {
    FutureTask<Optional<String>> task = new FutureTask<>(() -> attempt(load));
    Thread thread = new Thread(task, "attach");
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw new ExplainedException(
          "the JDK cannot reach it ("
              + Optional.ofNullable(e.getCause()).map(Throwable::getMessage).orElse("no reason")
              + "); attach as its own user, and as an administrator if it runs as one",
          e);
    } catch (TimeoutException | InterruptedException e) {
      Files.deleteIfExists(temporary.resolve(".attach_pid" + pid));
      throw new ExplainedException("it does not answer; check that it is not frozen", e);
    }
  }

  private Optional<String> attempt(Load load) throws IOException, AttachNotSupportedException {
    VirtualMachine jvm = VirtualMachine.attach(Long.toString(pid));
    try {
      load.into(jvm);
      return Optional.empty();
    } catch (AgentLoadException | AgentInitializationException e) {
      return Optional.of(String.valueOf(e.getMessage()).strip());
    } finally {
      jvm.detach();
    }
  }
}
