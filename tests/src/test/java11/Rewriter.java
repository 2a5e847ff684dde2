import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;

/** An agent that puts the class file that it is given in place of the class of that name. */
public class Rewriter {
  public static void premain(String file, Instrumentation instrumentation) throws IOException {
    byte[] rewritten = Files.readAllBytes(Path.of(file));
    instrumentation.addTransformer(
        new ClassFileTransformer() {
          @Override
          public byte[] transform(
              ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] own) {
            return file.endsWith("/" + name + ".class") ? rewritten : null;
          }
        });
  }
}
