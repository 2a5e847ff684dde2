package dev.hotline.e2e.harness;

import dev.hotline.bench.harness.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The distribution, unpacked in a sandbox.
 *
 * @param command a chain of relative links to its launcher, by way of a linked directory
 * @param orders a line with the words of each process that was started in the background
 */
public record Installation(Path home, Path command, Path orders) {
  public static final String VERSION = System.getProperty("hotline.version");

  public static Installation in(Sandbox box, String directory) throws Exception {
    String name = "hotline-" + VERSION;
    Path parent = Files.createDirectory(box.file(directory));
    Path archive = Sandbox.CHECKOUT.resolve("dist/target/" + name + ".tar.gz");
    box.exec("tar", "-xzf", archive, "-C", parent).succeeded();
    Files.createSymbolicLink(box.file("linked"), Path.of(directory, name, "bin"));
    Path bin = Files.createDirectory(box.file("bin"));
    Files.createSymbolicLink(bin.resolve("hotline-0"), Path.of("../linked/hotline"));
    Path command = Files.createSymbolicLink(bin.resolve("hotline"), Path.of("hotline-0"));

    // At the lowest priority, the archive would wait for all the other tests.
    Path orders = Files.createFile(box.file("orders"));
    box.script("bin/nice", "echo nice \"$@\" >>'" + orders + "'\nshift 2\nexec \"$@\"");
    box.setVariable("PATH", bin + ":" + System.getenv("PATH"));
    box.setVariable("JAVA_HOME", Jdk.CURRENT.home().toString());
    return new Installation(parent.resolve(name), command, orders);
  }

  public List<String> files() throws IOException {
    try (Stream<Path> tree = Files.walk(home)) {
      return tree.map(home::relativize).map(Path::toString).sorted().toList();
    }
  }
}
