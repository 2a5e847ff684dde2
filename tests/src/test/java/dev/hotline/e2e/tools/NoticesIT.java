package dev.hotline.e2e.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.e2e.harness.Smoke;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** THIRD-PARTY.txt, against what the jars really hold. */
@Smoke
class NoticesIT {
  private static final Path AGENT = Sandbox.CHECKOUT.resolve("agent/target/hotline-agent.jar");
  private static final Path ANNOTATOR = Sandbox.CHECKOUT.resolve("annotator/target/hotline.jar");
  private static final Pattern FILES = Pattern.compile("Files:(.*(?:\\R {3,}.*)*)");
  private static final Pattern OURS =
      Pattern.compile("dev/hotline/(?!shaded/|lib/).*|dev/hotline/lib/.*/libhotline[^/]*");
  private static final Pattern METADATA =
      Pattern.compile("META-INF/([^/]*|(hotline|maven|services|native-image)/.*)");

  private static String notices() throws IOException {
    return Files.readString(Sandbox.CHECKOUT.resolve("THIRD-PARTY.txt"));
  }

  private static List<String> creditedIn(String text) {
    return FILES
        .matcher(text)
        .results()
        .flatMap(files -> Stream.of(files.group(1).strip().split("\\s+")))
        .toList();
  }

  private static List<String> othersFilesIn(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream()
          .filter(entry -> !entry.isDirectory())
          .map(ZipEntry::getName)
          .filter(OURS.asMatchPredicate().or(METADATA.asMatchPredicate()).negate())
          .toList();
    }
  }

  private static String textIn(Path jar, String name) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      assertThat(zip.getEntry(name)).as("%s in %s", name, jar).isNotNull();
      return new String(zip.getInputStream(zip.getEntry(name)).readAllBytes(), UTF_8);
    }
  }

  private static void assertCredited(Path jar, String text) throws IOException {
    List<String> credited = creditedIn(text);
    assertThat(othersFilesIn(jar))
        .isNotEmpty()
        .filteredOn(file -> credited.stream().noneMatch(file::startsWith))
        .as("files of %s that THIRD-PARTY.txt does not credit", jar.getFileName())
        .isEmpty();
  }

  @Test
  void everyBundledFileIsCredited() throws IOException {
    assertCredited(AGENT, notices().substring(0, notices().indexOf("In hotline.jar")));
    assertCredited(ANNOTATOR, notices());
  }

  @Test
  void everyCreditedFileIsBundled() throws IOException {
    List<String> files = new ArrayList<>(othersFilesIn(AGENT));
    files.addAll(othersFilesIn(ANNOTATOR));

    assertThat(creditedIn(notices()))
        .filteredOn(start -> files.stream().noneMatch(file -> file.startsWith(start)))
        .isEmpty();
  }

  @Test
  void eachJarCarriesTheLicencesAndTheLibrariesOwnNotices() throws IOException {
    for (Path jar : List.of(AGENT, ANNOTATOR)) {
      assertThat(textIn(jar, "META-INF/hotline/LICENSE")).contains("The Hotline authors");
      assertThat(textIn(jar, "META-INF/hotline/THIRD-PARTY.txt")).isEqualTo(notices());
      assertThat(textIn(jar, "META-INF/LICENSE")).contains("Apache License", "Version 2.0");
      assertThat(textIn(jar, "META-INF/NOTICE")).contains("Rafael Winterhalter");
    }
    assertThat(textIn(ANNOTATOR, "META-INF/NOTICE") + textIn(ANNOTATOR, "META-INF/NOTICE.txt"))
        .contains("Jackson", "Commons CLI", "Commons Numbers", "Commons RNG", "Commons Statistics");
  }
}
