package dev.hotline.annotator.attribution;

import dev.hotline.format.Run.Fact;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A specimen as text, with tabs between fields. Addresses and offsets are hexadecimal, and a frame
 * is {@code KIND:method@bci:line}, where methods are numbered from 0 in the order of their rows.
 */
final class SpecimenText {
  /** Ends the name of a compiler for that processor. */
  static final String ARM64 = "-arm64";

  private static final int BYTES_PER_ROW = 44;

  private SpecimenText() {}

  static Path file(String compiler, String kernel) {
    return Shapes.DIRECTORY.resolve(compiler).resolve(kernel + ".txt");
  }

  /** Reads a kernel as one compiler made it, such as {@code 17-c2}. */
  static Specimen read(String compiler, String kernel) {
    Specimen it = new Specimen();
    it.run = it.run.with(Fact.JAVA_VERSION, compiler.substring(0, 2));
    it.run = compiler.endsWith(ARM64) ? it.run.with(Fact.ARCH, "aarch64") : it.run;
    StringBuilder hex = new StringBuilder();
    try {
      for (String line : Files.readAllLines(file(compiler, kernel))) {
        String[] row = line.split("\t");
        switch (row[0]) {
          case "method" -> it.methods.put(new Method(row[1], row[2], row[3]), number(row[4]));
          case "address" -> it.address = Long.parseLong(row[1], 16);
          case "code" -> hex.append(row[1]);
          case "stub" -> it.stubs.put(Long.parseLong(row[1], 16), row[2]);
          case "record" -> it.records.put(Integer.parseInt(row[1], 16), frames(row, 2, it));
          case "samples" ->
              it.hits.add(
                  new Specimen.Hit(
                      number(row[2]), Integer.parseInt(row[1], 16), frames(row, 3, it)));
          default -> throw new IOException("an unknown row: " + line);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    it.bytes = HexFormat.of().parseHex(hex);
    return it;
  }

  private static int number(String text) {
    return Integer.parseInt(text);
  }

  private static List<Frame> frames(String[] row, int first, Specimen it) {
    List<Method> methods = List.copyOf(it.methods.keySet());
    return Arrays.stream(row, first, row.length)
        .map(frame -> frame.split("[:@]"))
        .map(
            f ->
                new Frame(
                    methods.get(number(f[1])), number(f[2]), number(f[3]), FrameKind.valueOf(f[0])))
        .toList();
  }

  static List<String> rows(Specimen it) {
    List<String> rows = new ArrayList<>();
    it.methods.forEach(
        (m, length) -> rows.add(row("method", m.className(), m.name(), m.descriptor(), length)));
    rows.add(row("address", Long.toHexString(it.address)));
    for (int at = 0; at < it.bytes.length; at += BYTES_PER_ROW) {
      int end = Math.min(it.bytes.length, at + BYTES_PER_ROW);
      rows.add(row("code", HexFormat.of().formatHex(it.bytes, at, end)));
    }
    it.stubs.forEach((address, name) -> rows.add(row("stub", Long.toHexString(address), name)));
    it.records.forEach(
        (offset, frames) -> rows.add(row("record", Integer.toHexString(offset), text(frames, it))));
    for (Specimen.Hit hit : it.hits) {
      String offset = Integer.toString(hit.offset(), 16);
      rows.add(row("samples", offset, hit.count(), text(hit.frames(), it)));
    }
    return rows;
  }

  private static String text(List<Frame> frames, Specimen it) {
    List<Method> methods = List.copyOf(it.methods.keySet());
    return row(
        frames.stream()
            .map(f -> f.kind() + ":" + methods.indexOf(f.method()) + "@" + f.bci() + ":" + f.line())
            .toArray());
  }

  private static String row(Object... fields) {
    return Arrays.stream(fields).map(String::valueOf).collect(Collectors.joining("\t"));
  }
}
