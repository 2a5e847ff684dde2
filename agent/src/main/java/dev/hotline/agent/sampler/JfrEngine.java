package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.Machine;
import dev.hotline.format.Event;
import java.io.IOException;

/**
 * The JDK's Flight Recorder. This class does not name it, so that it loads where that is absent.
 */
final class JfrEngine implements Engine {
  private final Machine machine;

  JfrEngine(Machine machine) {
    this.machine = machine;
  }

  @Override
  public String name() {
    return "jfr";
  }

  @Override
  public boolean samples(Event event) {
    return event != Event.WALL;
  }

  @Override
  public void checkHarmless() throws IOException {
    if (Jvm.hasModule("jdk.jfr") && JfrRelay.hasRecordingInMemory()) {
      throw new IOException(
          "it would take the events of a recording that has disk=false; give that disk=true, or force this engine");
    }
  }

  @Override
  public Sampler start(Request request) throws IOException {
    if (!Jvm.hasModule("jdk.jfr")) {
      throw new IOException("this runtime lacks the jdk.jfr module");
    }
    return JfrSampler.start(request, machine);
  }
}
