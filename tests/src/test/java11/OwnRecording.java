import java.io.FileOutputStream;
import java.nio.file.Path;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;

/** When stdin ends, records a write to a file with the Flight Recorder, and prints the event. */
public class OwnRecording {
  public static void main(String[] args) throws Exception {
    System.out.println("waiting");
    System.in.read();
    try (Recording recording = new Recording();
        FileOutputStream out = new FileOutputStream("written")) {
      recording.enable("jdk.FileWrite");
      recording.start();
      out.write(1);
      recording.stop();
      recording.dump(Path.of("own.jfr"));
    }
    RecordingFile.readAllEvents(Path.of("own.jfr")).stream()
        .map(event -> event.getEventType().getName())
        .distinct()
        .forEach(System.out::println);
  }
}
