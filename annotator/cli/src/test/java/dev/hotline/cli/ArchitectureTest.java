package dev.hotline.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.hotline.annotator.attribution.Attribution;
import dev.hotline.annotator.attribution.Corrections;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.Samples;
import dev.hotline.annotator.profile.Timeline;
import dev.hotline.annotator.render.DiagnosticText;
import dev.hotline.annotator.tally.Charges;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;

class ArchitectureTest {
  private static final String ROOT = "dev.hotline.annotator";
  private static final String API = "dev.hotline.api";
  private static final String CLI = "dev.hotline.cli";
  private static final String LSP = "dev.hotline.lsp";
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("-tests.jar"))
          .importPackages(ROOT, API, CLI, LSP);

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.hotline.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  /** Each room may use only those that stand after it. */
  @Test
  void dataMovesOneWay() {
    List<String> rooms =
        List.of(
            "editor",
            "render",
            "diff",
            "pin",
            "inlining",
            "tally",
            "check",
            "own",
            "locate",
            "source",
            "jit",
            "attribution",
            "read",
            "profile",
            "bytecode",
            "diagnostic");
    assertThat(CLASSES.getPackage(ROOT).getSubpackages())
        .extracting(JavaPackage::getRelativeName)
        .containsExactlyInAnyOrderElementsOf(rooms);
    for (int i = 0; i < rooms.size(); i++) {
      forbid(
          rooms.get(i),
          Stream.concat(
                  Stream.of(API, CLI), rooms.subList(0, i).stream().map(it -> ROOT + "." + it))
              .toList());
    }
  }

  /** A stage gets a value from the one before, and only the API calls the first two. */
  @Test
  void noStageCallsAnother() {
    noClasses()
        .that()
        .resideOutsideOfPackages(API, ROOT + ".read")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(ROOT + ".read")
        .check(CLASSES);
    noClasses()
        .that()
        .resideOutsideOfPackages(API, ROOT + ".attribution")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Corrections.class, Attribution.class)
        .check(CLASSES);
  }

  private static void forbid(String room, List<String> packages) {
    noClasses()
        .that()
        .resideInAPackage(ROOT + "." + room + "..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages.stream().map(it -> it + "..").toArray(String[]::new))
        .check(CLASSES);
  }

  @Test
  void samplesAreChargedInOnePlace() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(Charges.class)
        .should()
        .callConstructorWhere(target(owner(type(Sites.class))))
        .check(CLASSES);
    noClasses()
        .that()
        .doNotBelongToAnyOf(Charges.class)
        .and()
        .doNotHaveFullyQualifiedName(API + ".Tallies")
        .should()
        .callConstructorWhere(target(owner(type(Charges.class))))
        .check(CLASSES);
  }

  @Test
  void theCommandLineSeesOnlyTheApi() {
    noClasses()
        .that()
        .resideInAPackage(CLI + "..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(ROOT + "..")
        .check(CLASSES);
  }

  @Test
  void theLanguageServerSeesOnlyTheApi() {
    noClasses()
        .that()
        .resideInAPackage(LSP)
        .should()
        .dependOnClassesThat(
            describe(
                "are Hotline's and not its API",
                it ->
                    it.getPackageName().startsWith("dev.hotline")
                        && !List.of(API, LSP).contains(it.getPackageName())))
        .check(CLASSES);
  }

  @Test
  void theApiShowsNoOtherPackageOfOurs() {
    List<String> shown = new ArrayList<>();
    for (JavaClass type : publicTypes()) {
      type.getMembers().stream()
          .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
          .flatMap(member -> member.getAllInvolvedRawTypes().stream())
          .forEach(used -> shown.add(used.getPackageName()));
    }
    assertThat(shown)
        .contains(API)
        .allMatch(it -> it.equals(API) || it.isEmpty() || it.startsWith("java."));
  }

  @Test
  void allThatIsPublicIsInTheManual() throws IOException {
    String manual = Files.readString(Path.of("../../docs/library.md"));
    assertThat(publicTypes())
        .isNotEmpty()
        .allSatisfy(
            type ->
                assertThat(manual).containsPattern("`[\\w.]*\\b" + type.getSimpleName() + "\\b"));
  }

  private static List<JavaClass> publicTypes() {
    return CLASSES.getPackage(API).getClasses().stream()
        .filter(type -> !type.isArray() && type.getModifiers().contains(JavaModifier.PUBLIC))
        .toList();
  }

  @Test
  void eachClassHasANameOfItsOwn() {
    JavaClasses product =
        new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(
                location -> !location.contains("/shaded/") && !location.contains("-tests.jar"))
            .importPackages("dev.hotline");
    assertThat(
            product.stream()
                .filter(type -> !type.getName().contains("$"))
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .contains("Agent", "Analysis", "Main")
        .doesNotHaveDuplicates();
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
  void onlyOnePackageOfTheCommandLineKnowsTheSystems() {
    noClasses()
        .that()
        .resideInAPackage(CLI + "..")
        .and()
        .resideOutsideOfPackage(CLI + ".system")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(".*Platform.Os|com.sun.tools.attach.*|.*(UnixDomain|SecureDirectory).*")
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAPackage(CLI + ".system")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("dev\\.hotline\\.(api|cli)\\.(?!system\\.).*")
        .check(CLASSES);
  }

  @Test
  void onlyOnePackageKnowsArm64() {
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + ".attribution.arm64")
        .and()
        .haveNameNotMatching(".*\\.(InstructionSets|Architecture)(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(ROOT + ".attribution.arm64")
        .orShould()
        .accessField(ROOT + ".profile.Architecture", "ARM64")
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
        .resideOutsideOfPackage(CLI + "..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.commons.cli..", CLI + "..")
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

  /** With no way to a sample, or to what every tally is made from, a renderer cannot sum. */
  @Test
  void renderersGetOnlyFinishedTallies() {
    noClasses()
        .that()
        .resideInAPackage(ROOT + ".render..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(
            Profile.class,
            Sample.class,
            Samples.class,
            Timeline.class,
            Charges.class,
            Sites.class,
            Window.class,
            Sum.class)
        .check(CLASSES);
  }

  @Test
  void onlyRenderersWordDiagnostics() {
    noClasses()
        .that()
        .resideOutsideOfPackages(ROOT + ".render..", API)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(DiagnosticText.class)
        .check(CLASSES);
  }

  @Test
  void thereIsNoMutableStaticField() {
    fields().that().areStatic().should().beFinal().check(CLASSES);
  }
}
