package dev.hotline.annotator.own;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.stack.StackTree;
import java.io.File;
import java.io.IOException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** Finds the classes that the recorded programs were started at. */
final class MainClasses {
  private MainClasses() {}

  static Set<String> of(Profile profile) {
    Set<String> names = new HashSet<>();
    StackTree stacks = profile.stacks();
    for (int stack = 1; stack < stacks.size(); stack++) {
      if (stacks.caller(stack) == StackTree.EMPTY
          && stacks.frame(stack).method().name().equals("main")) {
        names.add(stacks.frame(stack).method().className());
      }
    }
    names.remove("");
    profile.recordings().stream()
        .map(Recording::run)
        .forEach(run -> named(run).ifPresent(names::add));
    return names;
  }

  /** After an attach the main thread may be gone, and only the jar still knows its class. */
  private static Optional<String> named(Run run) {
    String main = run.text(Fact.MAIN_CLASS);
    if (!main.matches("(?s).*\\.[jw]ar")) {
      return Optional.of(main.substring(main.lastIndexOf('/') + 1)).filter(name -> !name.isEmpty());
    }
    File file =
        new File(main).isAbsolute() || !run.has(Fact.WORKING_DIRECTORY)
            ? new File(main)
            : new File(run.text(Fact.WORKING_DIRECTORY), main);
    if (!file.isFile()) {
      return Optional.empty();
    }
    try (JarFile jar = new JarFile(file, false)) {
      return Optional.ofNullable(jar.getManifest())
          .map(Manifest::getMainAttributes)
          .map(
              it -> it.getValue(it.getValue("Start-Class") == null ? "Main-Class" : "Start-Class"));
    } catch (IOException | IllegalArgumentException e) {
      return Optional.empty(); // The other signs of the user's code remain.
    }
  }
}
