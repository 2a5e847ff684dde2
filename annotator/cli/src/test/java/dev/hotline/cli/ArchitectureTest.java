package dev.hotline.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;

class ArchitectureTest {
  private static final String ROOT = "dev.hotline.annotator";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages(ROOT);

  @Test
  void packagesHaveNoCycles() {
    slices().matching(ROOT + ".(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void profileKnowsNothingAboveIt() {
    noClasses()
        .that()
        .resideInAPackage(ROOT + ".profile..")
        .should()
        .dependOnClassesThat(describe("lie above it", ArchitectureTest::isAboveProfile))
        .check(CLASSES);
  }

  private static boolean isAboveProfile(JavaClass type) {
    String name = type.getPackageName();
    return name.startsWith("dev.hotline.")
        && !Set.of(
                ROOT + ".profile",
                ROOT + ".bytecode",
                "dev.hotline.format",
                "dev.hotline.stack",
                "dev.hotline.util")
            .contains(name);
  }

  @Test
  void attributionsPackagesHaveNoCycles() {
    slices().matching(ROOT + ".attribution.(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void onlyOnePackageKnowsX86() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + ".attribution.x86")
        .and()
        .doNotHaveSimpleName("InstructionSets")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("com.github.icedland..", ROOT + ".attribution.x86")
        .check(CLASSES);
  }

  @Test
  void onlyBytecodeReadsClassFiles() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + ".bytecode")
        .should()
        .dependOnClassesThat()
        .areAssignableTo(ClassReader.class)
        .orShould()
        .beAssignableTo(describe("a visitor of ASM's", ArchitectureTest::isVisitor))
        .check(CLASSES);
  }

  private static boolean isVisitor(JavaClass type) {
    return type.getAllRawSuperclasses().stream()
        .anyMatch(it -> it.getName().matches("org\\.objectweb\\.asm\\..*Visitor"));
  }

  @Test
  void onlyCliParsesArgumentsAndPicksExitCodes() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + ".cli..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.commons.cli..", ROOT + ".cli..")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .callMethod(Runtime.class, "exit", int.class)
        .orShould()
        .callMethod(Runtime.class, "halt", int.class)
        .check(CLASSES);
  }

  @Test
  void commandsTakeTheirStreamsAsArguments() {
    noClasses()
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .check(CLASSES);
  }

  @Test
  void reportRendersAndNeverSums() {
    noClasses()
        .that()
        .resideInAPackage(ROOT + ".report..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Profile.class, Sample.class, Window.class, Sum.class)
        .orShould()
        .callMethodWhere(describe("sums", ArchitectureTest::sums))
        .check(CLASSES);
  }

  private static boolean sums(JavaMethodCall call) {
    return call.getName().matches("sum|summing.*|reduce");
  }

  @Test
  void thereIsNoMutableStaticField() {
    fields().that().areStatic().should().beFinal().check(CLASSES);
  }
}
