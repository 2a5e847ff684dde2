package dev.hotline.annotator.render.html;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EncodingTest extends InWorkspace {
  private static List<String> lines(String word) {
    return List.of("package a;", "class B {", "  void f() { g(\"" + word + "\");", "  }", "}");
  }

  private WrittenPage pageOf(byte[] source, String... options) throws IOException {
    project.write("a/B.java", source);
    project.record(new Recorded().add(900, "a.B.f:3"));
    return WrittenPage.of(project, options);
  }

  // The second byte of 表 in Shift_JIS is a backslash. A byte order mark overrules the option.
  @ParameterizedTest
  @CsvSource({
    "UTF-8, false, UTF-8, größe 😀",
    "UTF-8, true, ISO-8859-1, größe",
    "ISO-8859-1, false, latin1, größe",
    "windows-1252, false, windows-1252, €",
    "Shift_JIS, false, Shift_JIS, 表",
    "UTF-16LE, true, UTF-8, größe",
    "UTF-16BE, false, UTF-16BE, größe"
  })
  void showsTheTextThatWasSaved(String saved, boolean mark, String named, String word)
      throws IOException {
    String text = (mark ? "\uFEFF" : "") + String.join("\r\n", lines(word));
    WrittenPage page = pageOf(text.getBytes(saved), "--encoding", named);

    assertThat(page.source("a/B.java")).isEqualTo(lines(word));
    assertThat(page.part("index").at("/lines/0/text").asText()).contains(word);
    assertThat(page.warnings()).isEmpty();
  }

  @Test
  void replacesInvalidBytesAndNamesTheOption() throws IOException {
    WrittenPage page = pageOf(String.join("\n", lines("grün")).getBytes(ISO_8859_1));

    assertThat(page.source("a/B.java")).isEqualTo(lines("gr\uFFFDn"));
    assertThat(page.warnings())
        .singleElement()
        .asString()
        .contains("UTF-8", "B.java", "--encoding");
    assertThat(page.err()).contains("--encoding");
  }
}
