package dev.hotline.agent.sampler;

import dev.hotline.agent.host.Jvm;
import dev.hotline.agent.host.Jvmti;
import java.io.IOException;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;

/**
 * Starts the Flight Recorder without discarding the program's compiled code. It would retransform
 * the JDK's classes for files, sockets and exceptions, whose events we do not use. That is put off
 * until somebody else records, who would have paid for it without us too.
 */
public final class JfrQuietStart implements FlightRecorderListener {
  private JfrQuietStart() {}

  /**
   * Does nothing if it has been started.
   *
   * @throws IOException with the reason and the remedy, if all compiled code would go
   */
  public static void startFlightRecorder() throws IOException {
    if (!FlightRecorder.isAvailable() || FlightRecorder.isInitialized()) {
      return;
    }
    if (Jvmti.isLoaded()) {
      Jvmti.postponeRetransforms(true);
      try {
        FlightRecorder.getFlightRecorder();
      } finally {
        Jvmti.postponeRetransforms(false);
      }
      FlightRecorder.addListener(new JfrQuietStart());
    } else if (!Jvm.discardsSelectively()) {
      throw new IOException(
          "starting the Flight Recorder would discard all compiled code; --recompile accepts that");
    }
  }

  @Override
  public void recordingStateChanged(Recording recording) {
    if (recording.getState() == RecordingState.RUNNING
        && !recording.getName().equals(JfrRelay.NAME)
        && FlightRecorder.removeListener(this)) {
      Jvmti.retransformPostponed();
    }
  }
}
