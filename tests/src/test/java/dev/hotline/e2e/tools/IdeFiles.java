package dev.hotline.e2e.tools;

import dev.hotline.bench.harness.Jdk;
import dev.hotline.e2e.harness.Result;
import dev.hotline.e2e.harness.SampleProject;
import dev.hotline.e2e.harness.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** Has Hotline write an IDE's files, and reads them as the IDE would. */
final class IdeFiles {
  private IdeFiles() {}

  /** From a bare jar, with a space in its path. */
  static Result generate(Sandbox box, String ide, SampleProject shop) throws Exception {
    Path jar = Files.createDirectories(box.file("my tools")).resolve("hotline.jar");
    Files.copy(Sandbox.CHECKOUT.resolve("annotator/target/hotline.jar"), jar);
    return box.exec(Jdk.CURRENT.java(), "-jar", jar, "ide", ide, shop.root()).succeeded();
  }

  static List<Node> nodes(Path file, String path) throws Exception {
    NodeList found =
        (NodeList)
            XPathFactory.newDefaultInstance()
                .newXPath()
                .evaluate(path, new InputSource(file.toUri().toString()), XPathConstants.NODESET);
    return IntStream.range(0, found.getLength()).mapToObj(found::item).toList();
  }

  static String text(Path file, String path) throws Exception {
    return nodes(file, path).get(0).getTextContent();
  }

  static String expand(String text, Map<String, ?> variables) {
    String expanded = text;
    for (Map.Entry<String, ?> variable : variables.entrySet()) {
      expanded = expanded.replace(variable.getKey(), variable.getValue().toString());
    }
    return expanded;
  }
}
