package dev.hotline.annotator.bytecode;

import dev.hotline.stack.Frame;
import java.util.BitSet;
import java.util.List;

/**
 * What a class file says about where one method's bytecode came from.
 *
 * @param entries in the order of the bytecode
 * @param instructions the bytecode indexes at which one starts
 * @param length of the bytecode, or 0 if the method has no entries
 */
public record LineTable(
    List<Entry> entries,
    List<Variable> variables,
    BitSet instructions,
    int length,
    boolean synthetic) {

  /** A line holds from its bytecode index up to the next entry's. */
  public record Entry(int bci, int line) {}

  /** A local variable, which lives from {@code from} up to {@code to}. */
  public record Variable(String name, int from, int to) {}

  public List<Integer> lines() {
    return entries.stream().map(Entry::line).toList();
  }

  /** Whether the JVM could have reported a frame while it ran this bytecode. */
  public boolean fits(Frame frame) {
    if (frame.line() == Frame.NO_LINE) {
      return true;
    }
    if (frame.bci() <= 0) {
      return lines().contains(frame.line());
    }
    int start =
        entries.stream().mapToInt(Entry::bci).filter(bci -> bci <= frame.bci()).max().orElse(0);
    return instructions.get(frame.bci()) && entries.contains(new Entry(start, frame.line()));
  }
}
