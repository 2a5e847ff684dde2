package dev.hotline.cli.ide;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.hotline.util.ExplainedException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * VS Code's {@code tasks.json}, which has comments and trailing commas. It is edited as text with a
 * char for each byte, so that every byte of the user's stays as it is.
 */
final class TasksJson {
  private static final String FILE = ".vscode/tasks.json";

  private static final String EMPTY = "{\n    \"version\": \"2.0.0\"\n}\n";
  private static final String BOM = new String("\uFEFF".getBytes(UTF_8), ISO_8859_1);
  private static final Pattern COMMENT = Pattern.compile("(?s)//[^\\n]*|/\\*.*?\\*/");
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  /** A value, its key if it is in an object, and where it is in the text. */
  private record Node(
      String key, JsonToken kind, String text, List<Node> children, int start, int end) {
    Optional<Node> get(String name) {
      return children.stream().filter(child -> child.key.equals(name)).reduce((a, b) -> b);
    }

    String label() {
      return get("label").map(Node::text).orElse("");
    }

    String values() {
      return children.stream().map(Node::values).collect(Collectors.joining("\n", text, ""));
    }
  }

  private TasksJson() {}

  /** Adds tasks. One that is there by its label stays as it is, unless Hotline has moved since. */
  static void merge(ProjectFiles project, List<String> tasks, Launcher launcher)
      throws IOException {
    String text = project.read(FILE).map(bytes -> new String(bytes, ISO_8859_1)).orElse(EMPTY);
    Indentation layout = new Indentation(text);
    if (parse(text).get("tasks").isEmpty()) {
      text = append(text, parse(text), "\"tasks\": []", 1, layout);
    }
    boolean replacedAny = false;
    for (String task : tasks) {
      Node ours = parse(task);
      Node list = parse(text).get("tasks").orElseThrow();
      if (list.kind() != JsonToken.START_ARRAY) {
        throw new ExplainedException(
            FILE + " has no list as \"tasks\", so it is left untouched; mend it");
      }
      Optional<Node> known =
          list.children().stream().filter(t -> t.label().equals(ours.label())).findFirst();
      if (known.isEmpty()) {
        text = append(text, list, task, 2, layout);
      } else if (!launcher.isCurrentIn(known.get().values(), ours.values())) {
        String head = text.substring(0, known.get().start());
        text = head + layout.shaped(task, 2) + text.substring(known.get().end());
        replacedAny = true;
      }
    }
    project.change(FILE, text.getBytes(ISO_8859_1), replacedAny);
  }

  private static String append(
      String text, Node parent, String entry, int depth, Indentation layout) {
    int close = parent.end() - 1;
    String added = layout.insertBefore(text, close, entry, depth);
    if (parent.children().isEmpty()) {
      return added;
    }
    int last = parent.children().get(parent.children().size() - 1).end();
    boolean hasComma = COMMENT.matcher(text.substring(last, close)).replaceAll("").contains(",");
    return hasComma ? added : added.substring(0, last) + "," + added.substring(last);
  }

  /** A JSON string, in ASCII. */
  static String quoted(String value) {
    return new String(JsonStringEncoder.getInstance().quoteAsString(value))
        .chars()
        .mapToObj(c -> c > '~' ? "\\u%04x".formatted(c) : Character.toString(c))
        .collect(Collectors.joining("", "\"", "\""));
  }

  private static Node parse(String text) throws IOException {
    String unmarked =
        text.startsWith(BOM) ? " ".repeat(BOM.length()) + text.substring(BOM.length()) : text;
    try (JsonParser in = FACTORY.createParser(unmarked.toCharArray())) {
      if (in.nextToken() != JsonToken.START_OBJECT) {
        throw new JsonParseException(in, "it has to be an object");
      }
      Node root = read(in, "");
      if (in.nextToken() != null) {
        throw new JsonParseException(in, "text follows its end");
      }
      return root;
    } catch (JsonProcessingException e) {
      throw new ExplainedException(
          "%s does not parse%s (%s), so it is left untouched; mend it"
              .formatted(
                  FILE,
                  e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr(),
                  e.getOriginalMessage().split(" \\((?:for|start marker)", 2)[0]),
          e);
    }
  }

  private static Node read(JsonParser in, String key) throws IOException {
    JsonToken kind = in.currentToken();
    int start = (int) in.currentTokenLocation().getCharOffset();
    String text = kind.isScalarValue() ? in.getText() : "";
    List<Node> children = new ArrayList<>();
    while (kind.isStructStart() && !in.nextValue().isStructEnd()) {
      children.add(read(in, kind == JsonToken.START_OBJECT ? in.currentName() : ""));
    }
    int end =
        kind.isScalarValue() && kind != JsonToken.VALUE_STRING
            ? start + text.length()
            : (int) in.currentLocation().getCharOffset();
    return new Node(key, kind, text, children, start, end);
  }
}
