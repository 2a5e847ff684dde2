package dev.hotline.annotator.read;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.WireFormat;
import dev.hotline.format.FormatException;
import dev.hotline.stack.StackTree;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An unpacked file of pprof's {@code profile.proto}, whose field numbers the constants are. The
 * tables are decoded once. The samples, which are most of the file, are decoded on each visit.
 */
final class PprofFile {
  private static final int SAMPLE_TYPE = 1;
  private static final int SAMPLE = 2;
  private static final int LOCATION = 4;
  private static final int FUNCTION = 5;
  private static final int STRING = 6;
  private static final int TIME_NANOS = 9;
  private static final int DURATION_NANOS = 10;
  private static final int PERIOD_TYPE = 11;
  private static final int PERIOD = 12;
  private static final int COMMENT = 13;
  private static final int DEFAULT_SAMPLE_TYPE = 14;
  private static final int LAST_FIELD = 15;
  private static final Set<Integer> MESSAGES = Set.of(1, 2, 3, 4, 5, 6, 11);
  private static final int LOCATIONS_OF_SAMPLE = 1;
  private static final int VALUES_OF_SAMPLE = 2;
  private static final int LABEL_OF_SAMPLE = 3;
  private static final int ID_OF_LOCATION = 1;
  private static final int ADDRESS_OF_LOCATION = 3;
  private static final int LINE_OF_LOCATION = 4;

  private static final int TELLING_FIELDS = 4;
  private static final int MAX_BYTES = 256 << 20;
  private static final int MAX_ENTRIES = 1_000_000;
  private static final int MAX_TYPES = 100;
  // No Java name is as long, and one string may be used any number of times.
  private static final int LONGEST_STRING = 2000;

  private final byte[] bytes;
  private final List<String> strings = new ArrayList<>();
  private final List<long[]> types = new ArrayList<>();
  private final Map<Long, long[]> functions = new HashMap<>();
  private final Map<Long, Location> locations = new LinkedHashMap<>();
  private final Numbers comments = new Numbers();
  private final long[] scalars = new long[LAST_FIELD + 1];
  private long[] periodType = {0, 0};

  record ValueType(String name, String unit) {
    @Override
    public String toString() {
      return name + "/" + unit;
    }
  }

  record Function(String name, String systemName, String file) {}

  record Line(long function, long number) {}

  /** Its lines are innermost first, and all but the last were inlined. */
  record Location(long address, List<Line> lines) {}

  record Label(String key, String text, long number) {}

  /** The visitor gets the same object each time, with other contents. */
  static final class Sample {
    /** Innermost first. */
    final Numbers locations = new Numbers();

    final Numbers values = new Numbers();
    final List<Label> labels = new ArrayList<>();

    /** Where it ends in the file. */
    int position;
  }

  interface Visitor {
    void visit(Sample sample) throws IOException;
  }

  /** A repeated field of numbers, which a writer may pack or not. */
  static final class Numbers {
    private long[] all = new long[16];
    private int size;

    int size() {
      return size;
    }

    long get(int index) {
      return all[index];
    }

    private void read(CodedInputStream in, int tag) throws IOException {
      if (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_VARINT) {
        add(in.readInt64());
        return;
      }
      int outer = enter(in, tag);
      while (!in.isAtEnd()) {
        add(in.readInt64());
      }
      in.popLimit(outer);
    }

    private void add(long number) throws FormatException {
      checkDepth(size + 1);
      if (size == all.length) {
        all = Arrays.copyOf(all, 2 * size);
      }
      all[size++] = number;
    }
  }

  /** The format has no magic number, so the sign is that its first fields are all a profile's. */
  static boolean isPprof(Path path) throws IOException {
    try (InputStream file = Files.newInputStream(path)) {
      CodedInputStream in = CodedInputStream.newInstance(file);
      for (int seen = 1; ; seen++) {
        int tag = in.readTag();
        int field = WireFormat.getTagFieldNumber(tag);
        boolean fits =
            switch (WireFormat.getTagWireType(tag)) {
              case WireFormat.WIRETYPE_VARINT -> !MESSAGES.contains(field);
              case WireFormat.WIRETYPE_LENGTH_DELIMITED ->
                  MESSAGES.contains(field) || field == COMMENT;
              default -> false;
            };
        if (!fits || field == 0 || field > LAST_FIELD) {
          return false;
        } else if (seen == TELLING_FIELDS) {
          return true;
        }
        in.skipField(tag);
      }
    } catch (InvalidProtocolBufferException e) {
      return false;
    }
  }

  PprofFile(Path path) throws IOException {
    if (Files.size(path) > MAX_BYTES) {
      throw tooLarge("of more than 256 MB unpacked");
    }
    this.bytes = Files.readAllBytes(path);
    try {
      readTables(CodedInputStream.newInstance(bytes));
    } catch (InvalidProtocolBufferException e) {
      throw damaged();
    }
    if (types.isEmpty() || !string(0).isEmpty()) {
      throw damaged();
    }
  }

  private void readTables(CodedInputStream in) throws IOException {
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      int field = WireFormat.getTagFieldNumber(tag);
      switch (field) {
        case SAMPLE_TYPE -> types.add(numbersOf(in, tag, 2));
        case PERIOD_TYPE -> periodType = numbersOf(in, tag, 2);
        case LOCATION -> readLocation(in, tag);
        case FUNCTION -> {
          long[] function = numbersOf(in, tag, 4);
          functions.put(function[0], function);
        }
        case STRING -> {
          String text = in.readString();
          strings.add(text.substring(0, Math.min(text.length(), LONGEST_STRING)));
        }
        case COMMENT -> comments.read(in, tag);
        case TIME_NANOS, DURATION_NANOS, PERIOD, DEFAULT_SAMPLE_TYPE ->
            scalars[field] = number(in, tag);
        default -> skip(in, tag);
      }
      if (Math.max(strings.size(), Math.max(functions.size(), locations.size())) > MAX_ENTRIES) {
        throw tooLarge("with more than 1,000,000 names, functions or locations");
      } else if (types.size() > MAX_TYPES) {
        throw damaged();
      }
    }
  }

  private void readLocation(CodedInputStream in, int outerTag) throws IOException {
    int outer = enter(in, outerTag);
    long id = 0;
    long address = 0;
    List<Line> lines = new ArrayList<>(1);
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      switch (WireFormat.getTagFieldNumber(tag)) {
        case ID_OF_LOCATION -> id = number(in, tag);
        case ADDRESS_OF_LOCATION -> address = number(in, tag);
        case LINE_OF_LOCATION -> {
          long[] line = numbersOf(in, tag, 2);
          lines.add(new Line(line[0], line[1]));
          checkDepth(lines.size());
        }
        default -> skip(in, tag);
      }
    }
    in.popLimit(outer);
    locations.put(id, new Location(address, List.copyOf(lines)));
  }

  void forEachSample(Visitor visitor) throws IOException {
    CodedInputStream in = CodedInputStream.newInstance(bytes);
    Sample sample = new Sample();
    try {
      for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
        if (WireFormat.getTagFieldNumber(tag) == SAMPLE) {
          readSample(in, tag, sample);
          visitor.visit(sample);
        } else {
          skip(in, tag);
        }
      }
    } catch (InvalidProtocolBufferException e) {
      throw damaged();
    }
  }

  private void readSample(CodedInputStream in, int outerTag, Sample sample) throws IOException {
    int outer = enter(in, outerTag);
    sample.locations.size = 0;
    sample.values.size = 0;
    sample.labels.clear();
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      switch (WireFormat.getTagFieldNumber(tag)) {
        case LOCATIONS_OF_SAMPLE -> sample.locations.read(in, tag);
        case VALUES_OF_SAMPLE -> sample.values.read(in, tag);
        case LABEL_OF_SAMPLE -> {
          long[] label = numbersOf(in, tag, 3);
          sample.labels.add(new Label(string(label[0]), string(label[1]), label[2]));
          checkDepth(sample.labels.size());
        }
        default -> skip(in, tag);
      }
    }
    in.popLimit(outer);
    sample.position = in.getTotalBytesRead();
    if (sample.values.size != types.size()) {
      throw damaged();
    }
  }

  /** The first fields of a message, all of which are numbers. */
  private static long[] numbersOf(CodedInputStream in, int outerTag, int count) throws IOException {
    int outer = enter(in, outerTag);
    long[] numbers = new long[count];
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      int field = WireFormat.getTagFieldNumber(tag);
      if (field <= count) {
        numbers[field - 1] = number(in, tag);
      } else {
        skip(in, tag);
      }
    }
    in.popLimit(outer);
    return numbers;
  }

  private static int enter(CodedInputStream in, int tag) throws IOException {
    if (WireFormat.getTagWireType(tag) != WireFormat.WIRETYPE_LENGTH_DELIMITED) {
      throw damaged();
    }
    return in.pushLimit(in.readRawVarint32());
  }

  private static long number(CodedInputStream in, int tag) throws IOException {
    if (WireFormat.getTagWireType(tag) != WireFormat.WIRETYPE_VARINT) {
      throw damaged();
    }
    return in.readInt64();
  }

  private static void skip(CodedInputStream in, int tag) throws IOException {
    if (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_START_GROUP || !in.skipField(tag)) {
      throw damaged();
    }
  }

  static void checkDepth(long frames) throws FormatException {
    if (frames > StackTree.MAX_DEPTH) {
      throw new FormatException(
          "it is a pprof with a stack of more than 100,000 frames; download it again");
    }
  }

  static FormatException damaged() {
    return new FormatException("it is a pprof that is damaged or cut short; download it again");
  }

  static FormatException tooLarge(String how) {
    return new FormatException(
        "it is a pprof " + how + "; download a shorter time, or fewer services");
  }

  private String string(long index) throws FormatException {
    if (index < 0 || index >= strings.size()) {
      throw damaged();
    }
    return strings.get((int) index);
  }

  private ValueType typeOf(long[] type) throws FormatException {
    return new ValueType(string(type[0]), string(type[1]));
  }

  int size() {
    return bytes.length;
  }

  List<ValueType> types() throws FormatException {
    List<ValueType> named = new ArrayList<>();
    for (long[] type : types) {
      named.add(typeOf(type));
    }
    return named;
  }

  String defaultType() throws FormatException {
    return string(scalars[DEFAULT_SAMPLE_TYPE]);
  }

  ValueType periodType() throws FormatException {
    return typeOf(periodType);
  }

  long period() {
    return scalars[PERIOD];
  }

  long startNanos() {
    return scalars[TIME_NANOS];
  }

  long durationNanos() {
    return scalars[DURATION_NANOS];
  }

  boolean hasComment(String text) throws FormatException {
    for (int i = 0; i < comments.size(); i++) {
      if (string(comments.get(i)).equals(text)) {
        return true;
      }
    }
    return false;
  }

  Map<Long, Location> locations() {
    return locations;
  }

  Function function(long id) throws FormatException {
    long[] function = functions.get(id);
    if (function == null && id != 0) {
      throw damaged();
    }
    return function == null
        ? new Function("", "", "")
        : new Function(string(function[1]), string(function[2]), string(function[3]));
  }
}
