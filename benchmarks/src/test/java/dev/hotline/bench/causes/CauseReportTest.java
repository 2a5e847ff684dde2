package dev.hotline.bench.causes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hotline.bench.causes.CauseProgram.Answer;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class CauseReportTest {
  private static final List<String> SOURCE =
      List.of(
          "class S {",
          "  static final class A {",
          "    a();",
          "    b(); // cause lock",
          "  }",
          "}");

  private final CauseProgram program = CauseProgram.allIn("S.java", SOURCE).get(0);

  @Test
  void theAnswerIsTheHottestLineOfTheProgramItself() throws IOException {
    String own =
        """
        [{"file": "T.java", "line": 4}, {"file": "S.java", "line": 6},
         {"file": "S.java", "line": 3, "self": 8, "why": [{"kind": "copy", "self": 4}], "cause": null},
         {"file": "S.java", "line": 4}]""";

    assertThat(program.answerIn(new ObjectMapper().readTree(own)))
        .isEqualTo(new Answer(3, "copy", 0.5, ""));
  }

  @Test
  void bothTheLineAndTheKindMustBeRightAndTheFixMustHelp() {
    Answer right = new Answer(4, "lock", 1, "lock");
    Answer withheld = new Answer(4, "lock", 0.4, "");
    CauseReport report = new CauseReport("S");

    report.add(program, 0.9, right, right);
    report.add(program, 0.9, withheld, withheld);
    report.add(program, 0.9, new Answer(3, "lock", 1, "lock"), withheld);
    report.add(program, 0.9, new Answer(4, "copy", 1, "copy"), withheld);
    report.add(program, 0.2, right, right);

    assertThat(report.render())
        .contains("2 of 4. Shown and right: 1. Shown and wrong: 2. Withheld: 1.")
        .contains("Still shown once fixed: 1.", "not scored");
  }
}
