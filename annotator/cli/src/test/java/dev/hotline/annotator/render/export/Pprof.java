package dev.hotline.annotator.render.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.UnknownFieldSet;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPInputStream;

/** Decodes pprof's {@code profile.proto} by its field numbers, with none of the exporter's code. */
final class Pprof {
  private final UnknownFieldSet profile;
  private final List<String> strings;

  record Line(String function, String file, long number) {}

  /** Locations and their lines are innermost first. */
  record Sample(List<List<Line>> locations, List<Long> values, Map<String, String> labels) {
    Line leaf() {
      return locations.get(0).get(0);
    }
  }

  Pprof(byte[] gzipped) throws IOException {
    this.profile =
        UnknownFieldSet.parseFrom(new GZIPInputStream(new ByteArrayInputStream(gzipped)));
    this.strings =
        profile.getField(6).getLengthDelimitedList().stream()
            .map(ByteString::toStringUtf8)
            .toList();
    assertThat(strings.get(0)).isEmpty();
  }

  /** As {@code type/unit}. */
  List<String> sampleTypes() throws IOException {
    return messages(profile, 1).stream().map(this::typeOf).toList();
  }

  String defaultType() {
    return text(profile, 14);
  }

  String period() throws IOException {
    return number(profile, 12) + " " + typeOf(messages(profile, 11).get(0));
  }

  List<Sample> samples() throws IOException {
    Map<Long, UnknownFieldSet> functions = new HashMap<>();
    messages(profile, 5).forEach(function -> functions.put(number(function, 1), function));
    Map<Long, List<Line>> locations = new HashMap<>();
    for (UnknownFieldSet location : messages(profile, 4)) {
      List<Line> lines = new ArrayList<>();
      for (UnknownFieldSet line : messages(location, 4)) {
        UnknownFieldSet function = Objects.requireNonNull(functions.get(number(line, 1)));
        lines.add(new Line(text(function, 2), text(function, 4), number(line, 2)));
      }
      locations.put(number(location, 1), lines);
    }
    List<Sample> samples = new ArrayList<>();
    for (UnknownFieldSet sample : messages(profile, 2)) {
      Map<String, String> labels = new HashMap<>();
      messages(sample, 3).forEach(label -> labels.put(text(label, 1), text(label, 2)));
      samples.add(
          new Sample(
              packed(sample, 1).stream().map(locations::get).toList(), packed(sample, 2), labels));
    }
    return samples;
  }

  private String typeOf(UnknownFieldSet type) {
    return text(type, 1) + "/" + text(type, 2);
  }

  private String text(UnknownFieldSet message, int field) {
    return strings.get((int) number(message, field));
  }

  private static long number(UnknownFieldSet message, int field) {
    return message.getField(field).getVarintList().stream().findFirst().orElse(0L);
  }

  private static List<UnknownFieldSet> messages(UnknownFieldSet message, int field)
      throws IOException {
    List<UnknownFieldSet> all = new ArrayList<>();
    for (ByteString bytes : message.getField(field).getLengthDelimitedList()) {
      all.add(UnknownFieldSet.parseFrom(bytes));
    }
    return all;
  }

  private static List<Long> packed(UnknownFieldSet message, int field) throws IOException {
    CodedInputStream in = message.getField(field).getLengthDelimitedList().get(0).newCodedInput();
    List<Long> numbers = new ArrayList<>();
    while (!in.isAtEnd()) {
      numbers.add(in.readInt64());
    }
    return numbers;
  }
}
