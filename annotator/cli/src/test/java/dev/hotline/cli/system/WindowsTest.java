package dev.hotline.cli.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The properties are those that JDK 17 and 24 for Windows set. */
class WindowsTest {
  private static Windows with(String properties) throws IOException {
    Properties all = new Properties();
    all.load(new StringReader("native.encoding=Cp1252\n" + properties.replace(' ', '\n')));
    return new Windows(all, Map.of());
  }

  @ParameterizedTest
  @CsvSource({
    "sun.stdout.encoding=cp437 sun.stderr.encoding=cp437, PLAIN, PLAIN",
    "sun.stderr.encoding=cp437, NONE, PLAIN",
    "sun.stdout.encoding=UTF-8, PLAIN, NONE",
    "'', NONE, NONE",
    "stdout.encoding=cp437 stderr.encoding=cp437, PLAIN, PLAIN",
    "stdout.encoding=Cp1252 stderr.encoding=cp437, NONE, PLAIN",
    "stdout.encoding=cp437 stderr.encoding=Cp1252, PLAIN, NONE",
    "native.encoding=MS932 stdout.encoding=MS932 stderr.encoding=ms932, NONE, PLAIN",
    "native.encoding=UTF-8 stdout.encoding=UTF-8 stderr.encoding=UTF-8, NONE, NONE"
  })
  void eachStreamIsAConsoleOrNotByItself(String properties, Terminal out, Terminal err)
      throws IOException {
    assertThat(with(properties).terminal(1, Map.of())).isEqualTo(out);
    assertThat(with(properties).terminal(2, Map.of())).isEqualTo(err);
  }

  @Test
  void onlyAConsoleThatIsKnownToReadEscapesGetsThem() throws IOException {
    Windows windows = with("stdout.encoding=cp437 stderr.encoding=Cp1252");
    Map<String, String> modern = Map.of("WT_SESSION", "5720ee6d-6474-47b0-88db-fa7e10e60d37");

    assertThat(windows.terminal(1, modern)).isEqualTo(Terminal.ANSI);
    assertThat(windows.terminal(2, modern)).isEqualTo(Terminal.NONE);
    assertThat(windows.terminal(1, Map.of("ConEmuANSI", "OFF")).replacing("12%"))
        .matches("\r {79}\r12%");
  }

  @Test
  void aConsoleGetsItsCodePageAndAFileUtf8() throws IOException {
    Windows windows = with("stdout.encoding=cp437 stderr.encoding=Cp1252");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    OutputStream console = windows.forText(1, bytes);

    for (byte next : "Größe €".getBytes(UTF_8)) {
      console.write(next);
    }

    assertThat(bytes.toString("IBM437")).isEqualTo("Größe ?");
    assertThat(windows.forText(2, bytes)).isSameAs(bytes);
  }

  @Test
  void theCacheIsAmongTheLocalApplicationData() throws IOException {
    Windows windows = with("user.home=ann");

    assertThat(windows.cache(Map.of("LocalAppData", "D:\\Local", "HOME", "/c/ann")))
        .hasToString("D:\\Local");
    assertThat(windows.cache(Map.of())).isEqualTo(Path.of("ann", "AppData", "Local"));
  }

  @Test
  void aClosedPipeIsToldFromAFullDisk() throws IOException {
    assertThat(with("").isOfPipe(new IOException("The pipe is being closed"))).isTrue();
    assertThat(with("").isOfPipe(new IOException("There is not enough space on the disk")))
        .isFalse();
  }
}
