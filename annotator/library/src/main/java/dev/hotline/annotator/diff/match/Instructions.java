package dev.hotline.annotator.diff.match;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toSet;

import dev.hotline.annotator.bytecode.ClassFile;
import dev.hotline.annotator.bytecode.MethodCode;
import dev.hotline.format.ClassBytes;
import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Spells a line's bytecode as words that an edit elsewhere leaves alone: with no jump targets, no
 * slots of variables, and no numbers in the names that the compiler makes up.
 */
public final class Instructions {
  // As in lambda$main$0 and Main$1, and Kotlin's main$lambda-0.
  private static final Pattern SERIAL = Pattern.compile("(?<=[$-])\\d+");

  private Instructions() {}

  /** A name without the numbers that a compiler gives out in the order of the source. */
  public static String unnumbered(String name) {
    return SERIAL.matcher(name).replaceAll("");
  }

  /** The words of each line of each method, or none if the file does not parse. */
  static Map<Method, Map<Integer, List<String>>> of(ClassBytes file) {
    return ClassFile.eachMethod(file, Instructions::wordsOf);
  }

  private static Map<Integer, List<String>> wordsOf(MethodCode code) {
    Map<Integer, List<String>> lines = new HashMap<>();
    code.lineTable().entries().forEach(it -> lines.putIfAbsent(it.line(), new ArrayList<>()));
    for (int position = 0; position < code.size(); position++) {
      List<String> words = lines.get(code.line(position));
      if (words != null) {
        words.add("op" + code.insn(position).getOpcode());
        words.addAll(operandsOf(code.insn(position)));
      }
    }
    return lines;
  }

  /** The lines of each loop of each method, the largest loop first. */
  static Map<Method, List<Set<Integer>>> loopsOf(ClassBytes file) {
    return ClassFile.eachMethod(file, Instructions::loopsOf);
  }

  private static List<Set<Integer>> loopsOf(MethodCode code) {
    // A 'continue' jumps back too, so the last jump to a place ends its loop.
    Map<Integer, Integer> ends = new TreeMap<>();
    for (int position = 0; position < code.size(); position++) {
      if (code.insn(position) instanceof JumpInsnNode jump
          && code.positionOf(jump.label) <= position) {
        ends.put(code.positionOf(jump.label), position);
      }
    }
    return ends.entrySet().stream()
        .map(
            loop ->
                IntStream.rangeClosed(loop.getKey(), loop.getValue())
                    .mapToObj(code::line)
                    .collect(toSet()))
        .distinct()
        .sorted(comparingInt(lines -> -lines.size()))
        .toList();
  }

  private static List<String> operandsOf(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      return List.of(unnumbered(call.owner), unnumbered(call.name));
    } else if (instruction instanceof FieldInsnNode field) {
      return List.of(unnumbered(field.name));
    } else if (instruction instanceof TypeInsnNode type) {
      return List.of(unnumbered(type.desc));
    } else if (instruction instanceof InvokeDynamicInsnNode call) {
      return List.of(call.name);
    } else if (instruction instanceof LdcInsnNode constant) {
      // A profile has no text of a string, unless it is from format version 1.
      return constant.cst instanceof String ? List.of() : List.of("=" + constant.cst);
    } else if (instruction instanceof IntInsnNode constant) {
      return List.of("=" + constant.operand);
    } else if (instruction instanceof IincInsnNode step) {
      return List.of("=" + step.incr);
    }
    return List.of();
  }

  /** The part of their words that two pieces of code share, in any order: from 0 to 1. */
  static double likeness(Collection<?> one, Collection<?> other) {
    Map<Object, Integer> left = new HashMap<>();
    one.forEach(word -> left.merge(word, 1, Integer::sum));
    int shared = 0;
    for (Object word : other) {
      shared += left.merge(word, -1, Integer::sum) >= 0 ? 1 : 0;
    }
    return shared == 0 ? 0 : 2.0 * shared / (one.size() + other.size());
  }
}
