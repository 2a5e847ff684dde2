package dev.hotline.annotator.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.BitSet;

/**
 * A source with its comments and literals blanked out, so that every brace and word in it is code.
 * Offsets count bytes, with one for each line's end.
 */
final class Code {
  private static final String TEXT_BLOCK = "\"\"\"";

  private final BitSet literals = new BitSet();
  private final String text;
  private final int[] lineStarts;

  /** The code of the first lines of a source. */
  Code(Source source, int lines) {
    StringBuilder joined = new StringBuilder();
    this.lineStarts = new int[Math.min(lines, source.lineCount()) + 1];
    for (int line = 1; line < lineStarts.length; line++) {
      joined.append(source.bytes(line)).append('\n');
      lineStarts[line] = joined.length();
    }
    this.text = blanked(joined.toString());
  }

  String text() {
    return text;
  }

  /** Where a line starts, counting from 1. The line after the last starts at the text's end. */
  int startOf(int line) {
    return lineStarts[line - 1];
  }

  /** Whether a line has nothing but white space and comments. */
  boolean isEmpty(int line) {
    return !hasCode(startOf(line), startOf(line + 1));
  }

  /** A literal counts, since a string may have expressions in it. */
  boolean hasCode(int from, int to) {
    int literal = literals.nextSetBit(from);
    return from < to && ((literal >= 0 && literal < to) || !text.substring(from, to).isBlank());
  }

  /** A line without the white space around it. */
  String line(int line) {
    return text.substring(startOf(line), startOf(line + 1)).strip();
  }

  /** If not, some were in a literal that was taken for code. */
  boolean hasPairedBraces() {
    return text.chars().map(c -> c == '{' ? 1 : c == '}' ? -1 : 0).sum() == 0;
  }

  int lineAt(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The offset of the bracket that closes the one at {@code open}, or -1. */
  int closing(int open, char close) {
    char opener = text.charAt(open);
    int depth = 0;
    for (int i = open; i < text.length(); i++) {
      if (text.charAt(i) == opener) {
        depth++;
      } else if (text.charAt(i) == close && --depth == 0) {
        return i;
      }
    }
    return -1;
  }

  private String blanked(String source) {
    byte[] code = source.getBytes(ISO_8859_1);
    for (int i = 0; i < code.length; i++) {
      byte c = code[i];
      if (c == '\\' && i + 1 < code.length && code[i + 1] != '\n') {
        code[++i] = ' '; // It is in a literal that we do not know, such as Groovy's /\{/.
      } else if (c == '/' || c == '"' || c == '\'' || c == '#') {
        int end = endOfProse(source, i);
        // A literal keeps its first quote, since a line that holds only a literal holds code.
        for (int j = c == '"' || c == '\'' ? i + 1 : i; j < end; j++) {
          code[j] = code[j] == '\n' ? code[j] : (byte) ' ';
        }
        literals.set(i, end, c == '"' || c == '\'');
        i = Math.max(i, end - 1);
      }
    }
    return new String(code, ISO_8859_1);
  }

  /** The end of the comment or literal that begins at {@code start}, or {@code start} if none. */
  private static int endOfProse(String source, int start) {
    if (source.startsWith("//", start) || (start == 0 && source.startsWith("#!"))) {
      return source.indexOf('\n', start);
    }
    if (source.startsWith("/*", start)) {
      int end = source.indexOf("*/", start + 2);
      return end < 0 ? source.length() : end + 2;
    }
    char first = source.charAt(start);
    if (first != '"' && first != '\'') {
      return start;
    }
    boolean block = source.startsWith(TEXT_BLOCK, start);
    String quote = block ? TEXT_BLOCK : String.valueOf(first);
    int i = start + quote.length();
    while (i < source.length() && (block || source.charAt(i) != '\n')) {
      if (source.startsWith(quote, i)) {
        return i + quote.length();
      }
      i += source.charAt(i) == '\\' ? 2 : 1;
    }
    return start;
  }
}
