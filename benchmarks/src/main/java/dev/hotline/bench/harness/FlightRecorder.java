package dev.hotline.bench.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The JDK's Flight Recorder at its best: with debug records away from safepoints too. */
public final class FlightRecorder implements Profiler {
  private static final String RECORDING = "flight-recorder.jfr";
  private static final String SETTINGS =
      "<configuration version='2.0'><event name='jdk.ExecutionSample'>"
          + "<setting name='enabled'>true</setting><setting name='period'>PERIOD</setting>"
          + "</event></configuration>";

  @Override
  public Map<String, Path> profile(Jdk jdk, List<String> program, WorkDirectory work)
      throws IOException, InterruptedException {
    work.run(jdk.command(flags(1, work), program));
    return Map.of("JFR", JfrConverter.collapse(work.file(RECORDING)));
  }

  /** The settings go to {@code work}, and the recording to the program's working directory. */
  public static List<String> flags(int millis, WorkDirectory work) throws IOException {
    Path settings = work.file(millis + "ms.jfc");
    Files.writeString(settings, SETTINGS.replace("PERIOD", millis + " ms"));
    return List.of(
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:+DebugNonSafepoints",
        "-XX:StartFlightRecording=settings=" + settings + ",filename=" + RECORDING);
  }
}
