package dev.hotline.cli.damage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.annotator.pin.Directives;
import dev.hotline.cli.fixture.Acme;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.FormatException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Source maps, sources, archives, options and pin files. */
class DamagedTextTest extends InWorkspace {
  private static final String SMAP =
      """
      SMAP
      Start.kt
      Kotlin
      *S Kotlin
      *F
      + 1 Start.kt
      app/StartKt
      + 2 Mixing.kt
      util/Mixer
      *L
      1#1,15:1
      4#2,10:16
      *S KotlinDebug
      *F
      + 1 Start.kt
      app/StartKt
      *L
      8#1:16,10
      *E
      """;
  private static final String PINS =
      """
      [{match: ["a/B.run", "a.*::go(I)V"], // Why.
        c2: {inline: ["+a/B.small", "-a.B::big([La/B;)V"], Vectorize: true}}, {match: "*.*"}]""";
  private static final List<String> VIEW_OPTIONS =
      List.of(
          "--threshold=1.5%",
          "--include-symbols=sum,w[a-e]?gh*",
          "--exclude-symbols=*main*",
          "--include-file=com/*",
          "--exclude-file=*.kt",
          "--event=CPU_CLK_UNHALTED:400000",
          "--thread=m*n",
          "--from=1.5s",
          "--to=10m",
          "--charge-to=com.acme.*",
          "--search-dirs=src",
          "--base-dirs=com/acme",
          "--counts-from=whole",
          "--format=json",
          "--encoding=UTF-8",
          "--run=1",
          "--raw");
  private static final List<String> RUN_OPTIONS =
      List.of(
          "--interval=500us",
          "--engine=timer",
          "--event=alloc:64k",
          "--delay=1.5s",
          "--repeat=3",
          "--count=com.[a-c]*,org.*",
          "--inline=a.B$C::run(I[La/B;)V",
          "--dont-inline=*.B::<init>",
          "--format=none",
          "--output=a%p",
          "--no-code");

  private Trial trial;

  @BeforeEach
  void begin() {
    trial = new Trial(project);
  }

  private void recordAcme() throws IOException {
    Acme.writeTo(project);
    Files.copy(project.path("profile.hotline"), project.path(Trial.INPUT));
    Files.copy(project.path("profile.hotline"), project.path(Trial.WHOLE));
  }

  private void recordKotlin(String name, String smap) throws IOException {
    Files.deleteIfExists(project.path(name));
    new Recorded()
        .block(new ClassInfo("app.StartKt", "Start.kt", smap, "", smap.hashCode(), Set.of()))
        .add(1, "app.StartKt.main:8")
        .add(20, "app.StartKt.main:18")
        .add(300, "app.StartKt.main:25", "A.f:1")
        .writeTo(project.path(name));
  }

  @Test
  void sourceMaps() throws IOException {
    project.write("app/Start.kt", "package app\n" + "fun main() = mix()\n".repeat(14));
    project.write("util/Mixing.kt", "package util\n" + "inline fun mix() = 1\n".repeat(14));
    recordKotlin(Trial.WHOLE, SMAP);
    trial.repeat(
        50,
        (random, label) -> {
          recordKotlin(Trial.INPUT, Damage.edit(SMAP, random));
          trial.anyView(random, label);
        });
  }

  @Test
  void sources() throws IOException {
    recordAcme();
    String path = "src/main/java/com/acme/Scan.java";
    String source = project.read(path);
    trial.repeat(
        40,
        (random, label) -> {
          project.write(path, Damage.edit(source, random));
          assertThat(trial.run(label, "annotate").exit()).as(label).isZero();
        });
  }

  @Test
  void archivesOfSources() throws IOException {
    recordAcme();
    Map<String, String> sources = Map.of("org/lib/Codec.java", "package org.lib;\n".repeat(50));
    byte[] zip = Files.readAllBytes(project.zip("lib.zip", sources));
    trial.repeat(
        30,
        (random, label) -> {
          byte[] bytes = zip.clone();
          Damage.overwrite(bytes, 0, bytes.length, random);
          project.write("lib.zip", bytes);
          assertThat(trial.run(label, "annotate", "-d", "lib.zip").exit()).as(label).isZero();
        });
  }

  @Test
  void optionsOfTheViews() throws IOException {
    recordAcme();
    trial.repeat(
        80,
        (random, label) -> {
          List<String> words =
              new ArrayList<>(List.of(Damage.pick(Trial.VIEWS, random).split(" ")));
          words.add(edited(Damage.pick(VIEW_OPTIONS, random), random));
          trial.run(label, words.toArray(String[]::new));
        });
  }

  /** Nothing is started, since every word is an option and so there is no command. */
  @Test
  void optionsOfRun() throws IOException {
    trial.run("for a result", "run", "--help");
    trial.repeat(
        150,
        (random, label) -> {
          String option = edited(Damage.pick(RUN_OPTIONS, random), random);
          trial
              .run(label, "run", option, Damage.pick(RUN_OPTIONS, random))
              .assertFailed(2, "--help");
        });
  }

  private static String edited(String option, Random random) {
    String[] parts = option.split("=");
    String value = parts[parts.length - 1];
    // A value that began with a slash would name a directory outside the test's.
    return parts[0]
        + "="
        + (random.nextBoolean() ? Damage.pick(Damage.WORDS, random) : Damage.edit(value, random))
            .replaceAll("(?<=^|,)/+", "");
  }

  @Test
  void pinFilesAreRefusedOrPassedOnWithTheSameRules() throws IOException {
    trial.run("for a result", "run", "--help");
    trial.repeat(
        300,
        (random, label) -> {
          Directives read;
          try {
            read = Directives.read(Damage.edit(PINS, random).getBytes(UTF_8), List.of());
          } catch (FormatException e) {
            assertThat(e).as(label).hasMessageContaining("line ");
            return;
          }
          assertThat(Directives.read(read.text().getBytes(UTF_8), List.of()))
              .as(label)
              .isEqualTo(read);
        });
  }
}
