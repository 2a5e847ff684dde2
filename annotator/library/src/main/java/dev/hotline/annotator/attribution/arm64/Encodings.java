package dev.hotline.annotator.attribution.arm64;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decodes words by the table in {@code encodings.txt}. */
final class Encodings {
  // Rows are kept apart by a word's top byte.
  private static final int TOP = 24;

  private final List<Row> rows = table().lines().filter(Row::isIn).map(Row::of).toList();
  private final List<List<Row>> byTop = new ArrayList<>();

  /**
   * @param fixed the bits that must be as in {@code value}
   * @param choosing those that choose the mnemonic
   */
  record Row(int fixed, int value, int choosing, List<String> mnemonics, List<Field> fields) {
    private static final List<String> WIDTHS = List.of("b", "h", "", "");

    private static boolean isIn(String line) {
      return !line.isEmpty() && line.charAt(0) != '#';
    }

    private static Row of(String line) {
      List<String> words = Arrays.stream(line.split(" ")).filter(it -> !it.isEmpty()).toList();
      String bits = words.get(0).replace("_", "");
      List<String> mnemonics = List.of(words.get(1).split("\\|"));
      int choosing = marked(bits, '*');
      if (bits.length() != Integer.SIZE || mnemonics.size() != 1 << Integer.bitCount(choosing)) {
        throw new IllegalArgumentException("a row does not add up: " + line);
      }
      return new Row(
          marked(bits, '0') | marked(bits, '1'),
          marked(bits, '1'),
          choosing,
          mnemonics,
          words.stream().skip(2).map(Field::named).toList());
    }

    private static int marked(String bits, char mark) {
      int mask = 0;
      for (int at = 0; at < bits.length(); at++) {
        mask = mask << 1 | (bits.charAt(at) == mark ? 1 : 0);
      }
      return mask;
    }

    private @Nullable Instruction decode(int word, long address) {
      int choice = 0;
      for (int rest = choosing; rest != 0; rest ^= Integer.highestOneBit(rest)) {
        choice = choice << 1 | ((word & Integer.highestOneBit(rest)) != 0 ? 1 : 0);
      }
      String mnemonic = mnemonics.get(choice);
      if (mnemonic.equals("-")) {
        return null;
      }
      List<Operand> operands = new ArrayList<>(fields.size());
      for (Field field : fields) {
        Operand operand = field.read(new Word(word, address));
        if (operand == null) {
          return null;
        } else if (!Operand.NONE.equals(operand)) {
          operands.add(operand);
        }
      }
      return new Instruction(mnemonic.replace("%", WIDTHS.get(word >>> 30)), operands);
    }
  }

  Encodings() {
    for (int top = 0; top < 1 << (Integer.SIZE - TOP); top++) {
      List<Row> fitting = new ArrayList<>();
      for (Row row : rows) {
        if ((top & row.fixed >>> TOP) == row.value >>> TOP) {
          fitting.add(row);
        }
      }
      byTop.add(fitting);
    }
  }

  private static String table() {
    try (InputStream in = Encodings.class.getResourceAsStream("encodings.txt")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<Row> rows() {
    return rows;
  }

  Instruction decode(int word, long address) {
    for (Row row : byTop.get(word >>> TOP)) {
      Instruction decoded = (word & row.fixed) == row.value ? row.decode(word, address) : null;
      if (decoded != null) {
        return decoded;
      }
    }
    return Instruction.unknown(word);
  }
}
