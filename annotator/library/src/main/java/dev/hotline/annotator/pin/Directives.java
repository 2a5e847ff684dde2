package dev.hotline.annotator.pin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.hotline.annotator.jit.Tier;
import dev.hotline.format.FormatException;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * A file of HotSpot's compiler directives. What is not about inlining is passed on as it is.
 *
 * @param text as the JVM is to get it
 */
public record Directives(String text, List<Rule> rules) {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();

  /** Takes rules that each have one root and a tier. */
  static Directives of(List<Rule> rules) throws IOException {
    StringWriter text = new StringWriter();
    Map<MethodPattern, List<Rule>> byRoot =
        rules.stream().collect(groupingBy(it -> it.roots().get(0), LinkedHashMap::new, toList()));
    try (JsonGenerator out = generator(text)) {
      out.writeStartArray();
      for (Map.Entry<MethodPattern, List<Rule>> root : byRoot.entrySet()) {
        Tier tier = root.getValue().get(0).tier().orElseThrow();
        out.writeStartObject();
        out.writeStringField("match", root.getKey().toString());
        out.writeObjectFieldStart(tier.toString().toLowerCase(Locale.ROOT));
        out.writeFieldName("inline");
        writeOrders(root.getValue().stream().map(Rule::order).toList(), out);
        out.writeEndObject();
        out.writeEndObject();
      }
      out.writeEndArray();
    }
    return new Directives(text + "\n", rules);
  }

  /**
   * Reads a file. A directive's list hides every order that is given as a flag, so each list gets
   * the {@code prevailing} ones in front.
   *
   * @throws FormatException with the cause alone
   */
  public static Directives read(byte[] file, List<Order> prevailing) throws IOException {
    StringWriter text = new StringWriter();
    List<Rule> rules = new ArrayList<>();
    // Comments may be in any charset, and the names that count are in the JVM's.
    String source = new String(file, UTF_8).replaceFirst("^\uFEFF", "");
    try (JsonParser in = JSON.createParser(source);
        JsonGenerator out = generator(text)) {
      boolean several = in.nextToken() == JsonToken.START_ARRAY;
      if (several) {
        in.nextToken();
      }
      out.writeStartArray();
      do {
        Directive directive = new Directive(in, out, prevailing);
        rules.addAll(directive.copy());
      } while (several && in.nextToken() != JsonToken.END_ARRAY);
      if (in.nextToken() != null) {
        throw problem(in, "more follows the directives");
      }
      out.writeEndArray();
    } catch (JsonProcessingException e) {
      int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
      throw new FormatException("line " + line + " is not JSON", e);
    }
    return new Directives(text + "\n", rules);
  }

  private static JsonGenerator generator(StringWriter text) throws IOException {
    DefaultIndenter lines = new DefaultIndenter("  ", "\n");
    return JSON.createGenerator(text)
        .setPrettyPrinter(
            new DefaultPrettyPrinter().withArrayIndenter(lines).withObjectIndenter(lines));
  }

  private static void writeOrders(List<Order> orders, JsonGenerator out) throws IOException {
    out.writeArray(orders.stream().map(Order::entry).toArray(String[]::new), 0, orders.size());
  }

  private static FormatException problem(JsonParser in, String what) {
    return new FormatException(what + " at line " + Math.max(1, in.currentLocation().getLineNr()));
  }

  /** Copies one directive, and notes its rules on the way. */
  private static final class Directive {
    private final JsonParser in;
    private final JsonGenerator out;
    private final List<Order> prevailing;
    private final List<MethodPattern> roots = new ArrayList<>();
    private final List<Rule> rules = new ArrayList<>();

    Directive(JsonParser in, JsonGenerator out, List<Order> prevailing) {
      this.in = in;
      this.out = out;
      this.prevailing = prevailing;
    }

    List<Rule> copy() throws IOException {
      copyBlock(Optional.empty());
      if (roots.isEmpty()) {
        throw problem(in, "a directive has no \"match\"");
      }
      return rules.stream().map(it -> new Rule(it.order(), List.copyOf(roots), it.tier())).toList();
    }

    private void copyBlock(Optional<Tier> tier) throws IOException {
      if (in.currentToken() != JsonToken.START_OBJECT) {
        throw problem(in, "there is no directive");
      }
      out.writeStartObject();
      while (in.nextToken() == JsonToken.FIELD_NAME) {
        String key = in.currentName();
        out.writeFieldName(key);
        in.nextToken();
        switch (key.toLowerCase(Locale.ROOT)) {
          case "match" -> copyRoots();
          case "inline" -> copyOrders(tier);
          case "c1" -> copyBlock(Optional.of(Tier.C1));
          case "c2" -> copyBlock(Optional.of(Tier.C2));
          default -> out.copyCurrentStructure(in);
        }
      }
      out.writeEndObject();
    }

    private void copyRoots() throws IOException {
      out.writeStartArray();
      for (String text : strings()) {
        MethodPattern root =
            MethodPattern.parseHotSpot(text)
                .orElseThrow(() -> problem(in, "'" + text + "' is not pkg.Class::name"));
        roots.add(root);
        out.writeString(root.toString());
      }
      out.writeEndArray();
    }

    private void copyOrders(Optional<Tier> tier) throws IOException {
      List<Order> orders = new ArrayList<>(prevailing);
      for (String text : strings()) {
        Order order =
            Order.parse(text)
                .orElseThrow(() -> problem(in, "'" + text + "' is not + or - and pkg.Class::name"));
        if (prevailing.stream().noneMatch(first -> first.callee().covers(order.callee()))) {
          orders.add(order);
          rules.add(new Rule(order, List.of(), tier));
        }
      }
      writeOrders(orders, out);
    }

    /** One string may stand for a list of one. */
    private List<String> strings() throws IOException {
      if (in.currentToken() != JsonToken.START_ARRAY) {
        return List.of(in.getText());
      }
      List<String> strings = new ArrayList<>();
      while (in.nextToken() != JsonToken.END_ARRAY) {
        strings.add(in.getText());
      }
      return strings;
    }
  }
}
