package dev.hotline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BenchmarksTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                         | name a benchmark
          size                       | no benchmark named size
          speed --only report,size   | no part named size; choose from overhead,
          speed --pairs 1            | at least 2
          service --pairs 1          | at least 2
          speed --minutes soon       | positive number
          speed --minutes 0.1        | lower --samples
          diff --fast                | diff [--jdk HOME]... [--trials N] [--case TEXT]
          accuracy extra             | unexpected argument extra
          accuracy --fast            | --fast
          accuracy --millis 0        | positive whole number
          accuracy --suite Other     | KnownCost, MoreKernels, OtherKernels, HeldOutKernels, Probes
          real --library gif         | no library named gif; choose from json, sql,
          staleness --project gif    | no project named gif; choose from commons-lang3,
          real --seconds 0           | positive whole number
          accuracy --jdk no-such-jdk | no-such-jdk has no bin/java
          """)
  void aWrongCommandLineIsAUsageError(String command, String cause, @TempDir Path root)
      throws InterruptedException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    List<String> arguments = command.isEmpty() ? List.of() : List.of(command.split(" "));

    int exit =
        Benchmarks.run(
            root, arguments, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));

    assertThat(exit).isEqualTo(2);
    assertThat(out.toString(UTF_8)).isEmpty();
    assertThat(err.toString(UTF_8)).contains(cause, "usage: benchmarks/run accuracy");
  }
}
