package dev.hotline.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The JDK's Flight Recorder at its best: with debug records away from safepoints too. */
final class FlightRecorder implements Profiler {
  private static final String RECORDING = "flight-recorder.jfr";
  private static final String SETTINGS_FILE = "samples.jfc";
  private static final String SETTINGS =
      "<configuration version='2.0'><event name='jdk.ExecutionSample'>"
          + "<setting name='enabled'>true</setting><setting name='period'>1 ms</setting>"
          + "</event></configuration>";

  @Override
  public Map<String, Path> profile(Jdk jdk, List<String> program, Scratch scratch)
      throws IOException, InterruptedException {
    Files.writeString(scratch.file(SETTINGS_FILE), SETTINGS);
    List<String> flags =
        List.of(
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:+DebugNonSafepoints",
            "-XX:StartFlightRecording=settings=./" + SETTINGS_FILE + ",filename=" + RECORDING);
    scratch.run(jdk.command(flags, program));
    return Map.of("JFR", JfrStacks.collapse(scratch.file(RECORDING)));
  }
}
