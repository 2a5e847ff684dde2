package dev.hotline.agent;

import static java.lang.invoke.MethodType.methodType;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.util.Failures;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/** Gives the JIT a file of directives. {@code -XX:CompilerDirectivesFile} would print on stdout. */
final class PinLoader {
  private static final String PACKAGE = "com.sun.management.internal";

  private PinLoader() {}

  /**
   * Returns the text of the directives.
   *
   * @throws IOException with the cause and the remedy, if the JVM does not take them
   */
  static String apply(Path file, Instrumentation instrumentation) throws IOException {
    String directives;
    String answer;
    try (InputStream in = new FileInputStream(file.toFile())) {
      directives = new String(in.readAllBytes(), UTF_8);
      char quote = file.toString().contains("\"") ? '\'' : '"';
      answer = execute("Compiler.directives_add " + quote + file + quote, instrumentation);
    } catch (IOException e) {
      throw new IOException("cannot pin: " + Failures.describe(e) + "; run without the pins", e);
    }
    // It reports a pattern that it cannot read, and yet says that it has added the rest.
    if (!answer.strip().matches("\\d+ compiler directives added")) {
      throw new IOException(
          "the JVM refused the pins ("
              + answer.strip().lines().findFirst().orElse("it gave no reason")
              + "); mend them, or write them anew with 'hotline pin'");
    }
    return directives;
  }

  /**
   * Runs one of jcmd's commands, even where there is no native library. The public way leads
   * through the platform's MBean server, which would then exist before the program has chosen its
   * own, or its log manager.
   */
  private static String execute(String command, Instrumentation instrumentation)
      throws IOException {
    Module module =
        ModuleLayer.boot()
            .findModule("jdk.management")
            .orElseThrow(() -> new IOException("this JVM lacks the jdk.management module"));
    instrumentation.redefineModule(
        module,
        Set.of(),
        Map.of(),
        Map.of(PACKAGE, Set.of(PinLoader.class.getModule())),
        Set.of(),
        Map.of());
    try {
      // Its initializer loads the library that has the native methods.
      Class.forName(PACKAGE + ".PlatformMBeanProviderImpl");
      Class<?> type = Class.forName(PACKAGE + ".DiagnosticCommandImpl");
      // Reflection would load what all its methods name, among it a subclass of ArrayList, and the
      // JVM would discard the program's code that counts on there being none.
      MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(type, MethodHandles.lookup());
      MethodType getter = methodType(Class.forName("com.sun.management.DiagnosticCommandMBean"));
      Object bean = lookup.findStatic(type, "getDiagnosticCommandMBean", getter).invoke();
      return (String)
          lookup
              .findVirtual(type, "executeDiagnosticCommand", methodType(String.class, String.class))
              .invoke(bean, command);
    } catch (Throwable e) {
      throw new IOException("this JVM does not run " + command, e);
    }
  }
}
