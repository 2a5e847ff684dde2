package dev.hotline.annotator.render;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.cli.fixture.Acme;
import dev.hotline.cli.fixture.Golden;
import dev.hotline.cli.fixture.InWorkspace;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GoldenViewsTest extends InWorkspace {
  @BeforeEach
  void record() throws IOException {
    Acme.writeTo(project);
  }

  @ParameterizedTest
  @CsvSource({
    "report.txt, report",
    "report.json, report --format json",
    "annotate.txt, annotate --source",
    "annotate-inclusive.txt, annotate --inclusive",
    "collapsed.txt, export --format collapsed",
    "collapsed-lines.txt, export --format collapsed --lines",
    "help.txt, --help",
    "help-annotate.txt, annotate --help",
    "help-run.txt, run --help",
  })
  void viewIsAsItsFile(String file, String command) throws IOException {
    Golden.check(file, hotline(command.split(" ")).out(), project);
  }

  @Test
  void listingInADirectoryIsAsItsFile() throws IOException {
    assertThat(hotline("annotate", "-o", "out").out()).isEmpty();
    Golden.check("annotate-directory.txt", project.read("out/com/acme/Scan.java"), project);
  }
}
