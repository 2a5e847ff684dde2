package dev.hotline;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses AGENT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.hotline");

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.hotline.(**)").should().beFreeOfCycles().check(AGENT);
  }

  @Test
  void utilKnowsNothingOfProfiles() {
    forbid(
        "dev.hotline.util..",
        "dev.hotline.stack..",
        "dev.hotline.format..",
        "dev.hotline.jfr..",
        "dev.hotline.agent..");
  }

  @Test
  void stackKnowsNothingOfFiles() {
    forbid(
        "dev.hotline.stack..", "dev.hotline.format..", "dev.hotline.jfr..", "dev.hotline.agent..");
  }

  @Test
  void formatKnowsNothingAboveIt() {
    forbid("dev.hotline.format..", "dev.hotline.agent..", "dev.hotline.jfr..");
  }

  @Test
  void jfrKnowsNothingOfTheAgent() {
    forbid("dev.hotline.jfr..", "dev.hotline.agent..");
  }

  @Test
  void listenerKnowsNoEngine() {
    forbid("dev.hotline.agent.listener..", "dev.hotline.agent.sampler..", "dev.hotline.jfr..");
  }

  @Test
  void onlySamplerNamesAProfilersApi() {
    reserve("dev.hotline.agent.sampler", "one.profiler..", "jdk.jfr..");
  }

  @Test
  void stdoutIsTheProgramsAlone() {
    noClasses().should().accessField(System.class, "out").check(AGENT);
  }

  @Test
  void onlyStartupEndsTheJvm() {
    noClasses()
        .that()
        .doNotHaveSimpleName("Startup")
        .should()
        .callMethod(System.class, "exit", int.class)
        .check(AGENT);
  }

  private static void forbid(String inner, String... above) {
    noClasses()
        .that()
        .resideInAPackage(inner)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(above)
        .check(AGENT);
  }

  private static void reserve(String owner, String... library) {
    noClasses()
        .that()
        .resideOutsideOfPackage(owner)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(library)
        .check(AGENT);
  }
}
