package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.Machine;
import dev.hotline.format.Event;
import java.io.IOException;
import java.util.List;

/**
 * The JDK's Flight Recorder. This class does not name it, so that it loads where that is absent.
 */
final class JfrEngine implements Engine {
  private final Machine machine;
  private final boolean sparesCode;

  JfrEngine(Machine machine, boolean sparesCode) {
    this.sparesCode = sparesCode;
    this.machine = machine;
  }

  @Override
  public String name() {
    return "jfr";
  }

  @Override
  public boolean samples(Event event) {
    return event != Event.WALL && event != Event.LIVE;
  }

  @Override
  public void checkHarmless() throws IOException {
    if (Jvm.hasModule("jdk.jfr")
        && (asksForOneInMemory(Jvm.arguments()) || JfrRelay.hasRecordingInMemory())) {
      throw new IOException(
          "it would take the events of a recording that has disk=false; give that disk=true, or force this engine");
    }
  }

  /** The JVM starts that recording only after its agents. */
  private static boolean asksForOneInMemory(List<String> arguments) {
    for (String argument : arguments) {
      if (argument.startsWith("-XX:StartFlightRecording") && argument.contains("disk=false")) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Sampler start(List<SamplingRequest> requests) throws IOException {
    if (!Jvm.hasModule("jdk.jfr")) {
      throw new IOException("this runtime lacks the jdk.jfr module");
    }
    if (sparesCode) {
      JfrQuietStart.startFlightRecorder();
    }
    return JfrSampler.start(requests, machine);
  }
}
