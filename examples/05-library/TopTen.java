import dev.hotline.api.Analysis;
import dev.hotline.api.Line;
import java.nio.file.Path;

/** Prints the ten hottest lines of a profile. */
public class TopTen {
  public static void main(String[] args) throws Exception {
    try (Analysis analysis = Analysis.open(Path.of(args[0]))) {
      for (Line line : analysis.lines().stream().limit(10).toList()) {
        System.out.printf("%5.1f%%  %s:%d%n", line.percent(), line.file(), line.number());
      }
    }
  }
}
