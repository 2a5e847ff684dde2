package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.Jvmti;
import dev.hotline.format.Event;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import java.util.List;

/** Looks at the states of threads, for the waits that signals and the JVM's events miss. */
enum WaitEngine implements Engine {
  VIRTUAL_WAITS {
    @Override
    public boolean samples(Event event) {
      return event.hasWaits() && Runtime.version().feature() >= 21 && Jvmti.isLoaded();
    }

    @Override
    public Sampler start(List<SamplingRequest> requests) {
      return new VirtualWaitSampler(requests);
    }
  },

  LONG_WAITS {
    @Override
    public boolean samples(Event event) {
      return event == Event.LOCK && Jvmti.isLoaded() && Jvm.hasModule("java.management");
    }

    @Override
    public Sampler start(List<SamplingRequest> requests) {
      return new LongWaitSampler();
    }
  };

  /** What tells the reader of an engine's samples which of them to leave to these. */
  static Run facts(Event event) {
    return new Run()
        .with(Fact.PICKS_VIRTUAL, VIRTUAL_WAITS.samples(event) ? "yes" : "")
        .with(Fact.LONG_WAIT_NANOS, LONG_WAITS.samples(event) ? LongWaitSampler.LONG_NANOS : "");
  }

  @Override
  public boolean supplements() {
    return true;
  }
}
