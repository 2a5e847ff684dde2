package dev.hotline.cli.ide;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.util.ExplainedException;
import dev.hotline.util.Failures;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;

/** An XML file that is edited as text, so that every byte of the user's stays as it is. */
final class Xml {
  private static final String BOM = "\uFEFF";

  private final String name;
  private final Charset charset;
  private final String mark;
  private String text;
  private XmlElement root;

  private Xml(String name, Charset charset, String content) throws IOException {
    this.name = name;
    this.charset = charset;
    this.mark = content.startsWith(BOM) ? BOM : "";
    this.text = content.substring(mark.length());
    this.root = parse(name, text);
  }

  /** A project's file, or else {@code empty}, whose root it has to have. */
  static Xml open(ProjectFiles project, String name, String empty) throws IOException {
    Xml fresh = new Xml(name, UTF_8, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + empty + "\n");
    Optional<byte[]> bytes = project.read(name);
    Xml xml = bytes.isPresent() ? decode(name, bytes.get()) : fresh;
    if (!xml.root.name().equals(fresh.root.name())) {
      throw new ExplainedException(
          "%s has <%s> where <%s> belongs, so it is left untouched; mend it"
              .formatted(name, xml.root.name(), fresh.root.name()));
    }
    return xml;
  }

  private static Xml decode(String name, byte[] bytes) throws IOException {
    Charset charset;
    try {
      charset =
          Charset.forName(
              factory().createXMLStreamReader(new ByteArrayInputStream(bytes)).getEncoding());
    } catch (XMLStreamException | IllegalArgumentException e) {
      throw malformed(name, e);
    }
    String content = new String(bytes, charset);
    if (!Arrays.equals(content.getBytes(charset), bytes)) {
      throw new ExplainedException(
          "%s is not in %s, so it is left untouched; declare its encoding in its first line"
              .formatted(name, charset));
    }
    return new Xml(name, charset, content);
  }

  XmlElement root() {
    return root;
  }

  /**
   * Adds children to the root. One that is there already, by its key, stays as the user has edited
   * it, unless Hotline has moved since.
   */
  void merge(
      ProjectFiles project,
      List<String> entries,
      Function<XmlElement, String> key,
      Launcher launcher)
      throws IOException {
    Indentation layout = new Indentation(text);
    boolean replacedAny = false;
    for (String entry : entries) {
      XmlElement ours = parse(name, entry);
      Optional<XmlElement> known =
          root.at(ours.name()).filter(e -> key.apply(e).equals(key.apply(ours))).findFirst();
      if (known.isEmpty()) {
        if (root.endTag() == root.start()) {
          edit(root.end() - "/>".length(), root.end(), "></" + root.name() + ">");
        }
        setText(layout.insertBefore(text, root.endTag(), entry, 1));
      } else if (!launcher.isCurrentIn(known.get().values(), ours.values())) {
        edit(known.get().start(), known.get().end(), layout.shaped(entry, 1));
        replacedAny = true;
      }
    }
    project.change(name, (mark + text).getBytes(charset), replacedAny);
  }

  private void edit(int from, int to, String replacement) throws IOException {
    setText(text.substring(0, from) + replacement + text.substring(to));
  }

  private void setText(String edited) throws IOException {
    root = parse(name, edited);
    text = edited;
  }

  /** Fills a template with texts, which end up as ASCII that fits any file's charset. */
  static String fill(String template, String... texts) {
    return template.formatted(Arrays.stream(texts).map(Xml::escaped).toArray());
  }

  private static String escaped(String value) {
    return value
        .codePoints()
        .mapToObj(
            c ->
                switch (c) {
                  case '&' -> "&amp;";
                  case '<' -> "&lt;";
                  case '>' -> "&gt;";
                  case '"' -> "&quot;";
                  default -> c < ' ' || c > '~' ? "&#" + c + ";" : Character.toString(c);
                })
        .collect(Collectors.joining());
  }

  private static XmlElement parse(String name, String text) throws IOException {
    try {
      XMLStreamReader2 in =
          (XMLStreamReader2) factory().createXMLStreamReader(new StringReader(text));
      while (!in.isStartElement()) {
        in.next();
      }
      XmlElement root = read(in);
      while (in.hasNext()) {
        in.next();
      }
      return root;
    } catch (XMLStreamException e) {
      throw malformed(name, e);
    }
  }

  private static XmlElement read(XMLStreamReader2 in) throws XMLStreamException {
    String name = in.getLocalName();
    int start = (int) in.getLocationInfo().getStartingCharOffset();
    boolean empty = in.isEmptyElement();
    Map<String, String> attributes = new HashMap<>();
    for (int i = 0; i < in.getAttributeCount(); i++) {
      attributes.put(in.getAttributeLocalName(i), in.getAttributeValue(i));
    }
    List<XmlElement> children = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    while (in.next() != XMLStreamConstants.END_ELEMENT) {
      if (in.isStartElement()) {
        children.add(read(in));
      } else if (in.isCharacters()) {
        text.append(in.getText());
      }
    }
    int endTag = empty ? start : (int) in.getLocationInfo().getStartingCharOffset();
    int end = (int) in.getLocationInfo().getEndingCharOffset();
    return new XmlElement(name, attributes, text.toString().strip(), children, start, endTag, end);
  }

  /** Woodstox, since the JDK's parser gives no exact offsets. It opens no other file. */
  private static XMLInputFactory factory() {
    XMLInputFactory factory = XMLInputFactory.newFactory();
    factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
    factory.setProperty(XMLInputFactory.IS_COALESCING, true);
    factory.setProperty(XMLInputFactory.IS_REPLACING_ENTITY_REFERENCES, false);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    factory.setXMLResolver((publicId, systemId, base, namespace) -> InputStream.nullInputStream());
    return factory;
  }

  private static IOException malformed(String name, Exception e) {
    String cause = Failures.describe(e).split(" at \\[row", 2)[0];
    String where =
        e instanceof XMLStreamException at && at.getLocation() != null
            ? " at line " + at.getLocation().getLineNumber()
            : "";
    return new ExplainedException(
        name + " does not parse" + where + " (" + cause + "), so it is left untouched; mend it", e);
  }
}
