package dev.hotline.agent.host;

import static java.lang.invoke.MethodType.methodType;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;

/**
 * Runs one of jcmd's commands in this JVM. The public way leads through the platform's MBean
 * server, which would then exist before the program has chosen its own, or its log manager.
 */
public final class DiagnosticCommands {
  private static final String PACKAGE = "com.sun.management.internal";

  private DiagnosticCommands() {}

  /** Gives the JIT a file of directives, and returns the JVM's answer. */
  public static String addDirectives(Path file, Instrumentation instrumentation)
      throws IOException {
    char quote = file.toString().contains("\"") ? '\'' : '"';
    return execute("Compiler.directives_add " + quote + file + quote, instrumentation);
  }

  /** Returns what the command printed. */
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
        Map.of(PACKAGE, Set.of(DiagnosticCommands.class.getModule())),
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
