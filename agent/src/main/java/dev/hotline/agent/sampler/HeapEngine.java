package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Jvmti;
import dev.hotline.format.Event;
import java.io.IOException;
import java.util.List;

/** The native library's own sampler of objects, which serves both events that are in bytes. */
final class HeapEngine implements Engine {
  @Override
  public String name() {
    return "jvmti";
  }

  @Override
  public boolean samples(Event event) {
    return event.isInBytes();
  }

  @Override
  public Sampler start(List<SamplingRequest> requests) throws IOException {
    if (!Jvmti.isLoaded()) {
      throw new IOException("Hotline's native library is not loaded");
    }
    return new HeapSampler(requests);
  }
}
