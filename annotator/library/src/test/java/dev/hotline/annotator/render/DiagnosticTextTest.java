package dev.hotline.annotator.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hotline.annotator.diagnostic.Diagnostic;
import dev.hotline.annotator.diagnostic.DiagnosticKind;
import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DiagnosticTextTest {
  @Test
  void eachKindHasWordsAndAllWordsAKind() throws IOException {
    Properties templates = new Properties();
    try (InputStream in = DiagnosticText.class.getResourceAsStream("diagnostics.properties")) {
      templates.load(in);
    }
    assertThat(
            templates.stringPropertyNames().stream()
                .map(key -> key.replaceFirst("\\.(remedy|brief)$", ""))
                .distinct())
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(DiagnosticKind.values()).map(DiagnosticKind::key).toList());
  }

  @Test
  void aFigureStaysText() {
    Diagnostic missing =
        Diagnostic.of(DiagnosticKind.NO_SEARCH_DIR).with("directory", "<a> {{side}} $1");
    assertThat(DiagnosticText.of(missing.with(Diagnostic.SIDE, "b")))
        .isEqualTo(new DiagnosticText("b: there is no <a> {{side}} $1", "check --search-dirs"));
  }

  @Test
  void aFigureThatIsMissingIsAFault() {
    assertThatThrownBy(() -> DiagnosticText.of(Diagnostic.of(DiagnosticKind.NO_SEARCH_DIR)))
        .hasMessageContaining("directory");
  }
}
