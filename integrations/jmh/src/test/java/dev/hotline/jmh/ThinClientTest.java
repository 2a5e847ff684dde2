package dev.hotline.jmh;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ThinClientTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter().importPath(Path.of("target/classes"));

  @Test
  void whatJmhLoadsNeedsNothingButJmh() {
    assertThat(CLASSES.contain("hotline")).isTrue();
    classes()
        .that()
        .doNotBelongToAnyOf(Analyst.class)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("", "java..", "org.jspecify..", "org.openjdk.jmh..", "dev.hotline.jmh")
        .check(CLASSES);
  }

  @Test
  void theAnalystSeesOnlyTheApi() {
    classes()
        .that()
        .belongToAnyOf(Analyst.class)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("", "java..", "dev.hotline.api", "dev.hotline.jmh")
        .check(CLASSES);
  }
}
