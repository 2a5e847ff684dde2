package dev.hotline.annotator.pin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Workspace;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DirectivesTest extends InWorkspace {
  private static final String BY_HAND =
      """
      // Für die Kasse
      [{ match: "a/B.run", c2: { inline: ["+a/B.small", "-a.B::big(I)V"], Vectorize: true }, }]
      """;

  private static String read(byte[] file, Order... prevailing) throws IOException {
    return Directives.read(file, List.of(prevailing)).text().replaceAll("\\s", "");
  }

  @Test
  void aFileInHotSpotsOwnStyleKeepsItsOtherOptions() throws IOException {
    assertThat(read(BY_HAND.getBytes(UTF_8)))
        .isEqualTo(
            """
            [{"match":["a.B::run"],"c2":{"inline":["+a.B::small","-a.B::big(I)V"],"Vectorize":true}}]""");
  }

  @Test
  void filesAsPeopleSaveThemReadTheSame() throws IOException {
    String clean = read(BY_HAND.getBytes(UTF_8));

    assertThat(read(("\uFEFF" + BY_HAND.replace("\n", "\r\n")).getBytes(UTF_8))).isEqualTo(clean);
    assertThat(read(BY_HAND.strip().getBytes(ISO_8859_1))).isEqualTo(clean);
  }

  @Test
  void anOptionGoesIntoEachListAndPrevailsOverAPin() throws IOException {
    Order big = new Order(true, MethodPattern.parse("a.B::big").orElseThrow());

    assertThat(read(BY_HAND.getBytes(UTF_8), big)).contains("[\"+a.B::big\",\"+a.B::small\"]");
  }

  @ParameterizedTest
  @CsvSource({
    "a.B$C, <init>, ([I)V,                  a.B$C::<init>([I)V",
    "a.B$$Lambda, apply, (Ljava/util/Map;)J, a.B$$Lambda*::apply(Ljava/util/Map;)J",
    "a.B, log, (D)D,                         a.B::log",
    "a.Größe, lambda$main$0, '',             a.Größe::lambda$main$0"
  })
  void aMethodIsSpelledSoThatHotSpotReadsIt(
      String type, String name, String descriptor, String expected) {
    Method method = new Method(type, name, descriptor);

    assertThat(MethodPattern.of(method).orElseThrow())
        .hasToString(expected)
        .matches(pattern -> pattern.matches(method));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "run",
        "a.B::",
        "::run",
        "a/B::run",
        "a.B::r*n",
        "a..B::c",
        "a.B::c::d",
        "a.B::c(int)",
        "a.B::c d",
        "a.B::c,a.B::d",
        "a.B::<run>",
        "a.B::**"
      })
  void aMalformedMethodIsAUsageError(String method) {
    hotline("run", "--dont-inline", method, "--", "java").assertFailed(2, "is not a method");
  }

  @Test
  void otherWrongOptionsFailBeforeAnythingRuns() throws IOException {
    hotline("run", "--inline", "a.B.run", "--", Workspace.JAVA).assertFailed(2, "such as a.B::run");
    hotline("run", "--inline", "a.*::*", "--dont-inline", "a.B::c", "--", Workspace.JAVA)
        .assertFailed(2, "the same method");
    hotline("run", "--repeat", "0", "--", Workspace.JAVA).assertFailed(2, "--repeat");
    hotline("run", "--pin", "none", "--", Workspace.JAVA).assertFailed(1, "none", "not there");
    for (String text :
        List.of(
            "", "[]", "[{", "\0\1", "[{inline: []}]", "{match: \"a.B::c\", inline: \"a.B::d\"}")) {
      project.write("pins", text);
      hotline("run", "--pin", "pins", "--", Workspace.JAVA)
          .assertFailed(1, "cannot pin with pins", "line 1");
    }
    assertThat(project.path("profile.hotline")).doesNotExist();
  }
}
