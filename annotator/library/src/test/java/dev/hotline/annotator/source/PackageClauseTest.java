package dev.hotline.annotator.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackageClauseTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "package a.bé;class A {}",
        "\uFEFFpackage a.bé;",
        "/* package x; */ // package y;\r\npackage /* c */ a\n . bé ;",
        "@file:JvmName(\"{ //\")\npackage a.`bé`\nimport x.Y",
        "package a\npackage bé\npackage object c {}",
        "#!/usr/bin/java --source 17\npackage a.bé;",
      })
  void readsThePackage(String source) {
    assertThat(packageOf(source)).isEqualTo("a.bé");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "// package a;", "class A { String s = \"\npackage a;", "/* package a;"})
  void findsNoneInTheUnnamedPackage(String source) {
    assertThat(packageOf(source)).isEmpty();
  }

  @Test
  void readsPastALicenceOfAnyLength() {
    assertThat(packageOf("/*" + "\nimport {".repeat(9_000) + "*/ package a;")).isEqualTo("a");
  }

  private static String packageOf(String text) {
    return PackageClause.of(new Source("A.java", Optional.empty(), text.getBytes(UTF_8)));
  }
}
