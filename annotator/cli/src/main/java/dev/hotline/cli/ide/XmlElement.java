package dev.hotline.cli.ide;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An XML element, and where it is in its document's text.
 *
 * @param endTag where its end tag starts; {@code start} if it has none
 */
record XmlElement(
    String name,
    Map<String, String> attributes,
    String text,
    List<XmlElement> children,
    int start,
    int endTag,
    int end) {

  /** The elements that a path of names leads to. */
  Stream<XmlElement> at(String... path) {
    Stream<XmlElement> found = Stream.of(this);
    for (String step : path) {
      found = found.flatMap(e -> e.children.stream()).filter(child -> child.name.equals(step));
    }
    return found;
  }

  Optional<String> textAt(String... path) {
    return at(path).map(XmlElement::text).filter(found -> !found.isEmpty()).findFirst();
  }

  String attribute(String key) {
    return attributes.getOrDefault(key, "");
  }

  /** This element and all within it. */
  Stream<XmlElement> all() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(XmlElement::all));
  }

  /** All its attributes' values and texts, a line for each. */
  String values() {
    return all()
        .flatMap(e -> Stream.concat(e.attributes.values().stream(), Stream.of(e.text)))
        .collect(Collectors.joining("\n"));
  }
}
