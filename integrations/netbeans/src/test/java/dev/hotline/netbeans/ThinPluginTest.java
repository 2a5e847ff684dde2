package dev.hotline.netbeans;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ThinPluginTest {
  @Test
  void seesOnlyTheApi() {
    noClasses()
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.hotline..")
                .and(resideOutsideOfPackages("dev.hotline.api", "dev.hotline.netbeans..")))
        .check(new ClassFileImporter().importPath("target/classes"));
  }
}
