package dev.hotline.annotator.attribution.tree;

import static java.util.Comparator.comparingInt;

import dev.hotline.annotator.bytecode.ClassFile;
import dev.hotline.annotator.bytecode.ClassRepository;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.objectweb.asm.Opcodes;

/**
 * Where one JVM puts the parts of objects. An instruction's offset then tells which field it uses.
 * HotSpot has laid fields out in this way since JDK 15.
 */
public final class ObjectLayout {
  static final int UNKNOWN = -1;

  private final ClassRepository classes;
  private final int version;
  private final int header;
  private final int reference;
  private final Map<String, Optional<Fields>> instances = new HashMap<>();
  private final Map<String, Fields> statics = new HashMap<>();

  /** The offsets of a class's own fields, and the bytes that they and those above them take. */
  private record Fields(Map<String, Integer> offsets, BitSet taken, boolean endsWithReference) {}

  ObjectLayout(Run run, ClassRepository classes) {
    String flags = run.text(Fact.JVM_FLAGS);
    this.classes = classes;
    this.version = versionOf(run.text(Fact.JAVA_VERSION));
    this.header =
        flags.contains("+UseCompactObjectHeaders")
            ? 8
            : flags.contains("-UseCompressedClassPointers")
                    || (version < 15 && hasWideReferences(run))
                ? 16
                : 12;
    this.reference = hasWideReferences(run) ? 8 : 4;
  }

  /** A profile of format 1 says so only where a flag asked for it. */
  public static boolean hasWideReferences(Run run) {
    String flags = run.text(Fact.JVM_FLAGS);
    return run.has(Fact.WIDE_REFERENCES)
        || flags.contains("+UseZGC")
        || flags.contains("-UseCompressedOops");
  }

  private static int versionOf(String text) {
    return text.matches("\\d\\d\\b.*") ? Integer.parseInt(text.substring(0, 2)) : 0;
  }

  public int headerBytes() {
    return header;
  }

  /** The bytes that a field or an element takes, by the first letter of its descriptor. */
  int widthOf(char type) {
    return switch (type) {
      case 'J', 'D' -> 8;
      case 'I', 'F' -> 4;
      case 'S', 'C' -> 2;
      case 'B', 'Z' -> 1;
      default -> reference;
    };
  }

  int offsetOf(ClassFile owner, String field, boolean isStatic) {
    if (version < 15) {
      return UNKNOWN;
    } else if (!isStatic) {
      return instanceFields(owner.name())
          .map(fields -> fields.offsets.getOrDefault(field, UNKNOWN))
          .orElse(UNKNOWN);
    }
    // Static fields follow those of the class's Class object, which differ between JDKs.
    int start = version <= 21 ? 112 : version == 25 ? 120 : UNKNOWN;
    return start == UNKNOWN || header != 12 || reference != 4
        ? UNKNOWN
        : statics
            .computeIfAbsent(owner.name(), name -> place(owner, true, upTo(start)))
            .offsets
            .getOrDefault(field, UNKNOWN);
  }

  private static Fields upTo(int start) {
    BitSet taken = new BitSet();
    taken.set(0, start);
    return new Fields(Map.of(), taken, false);
  }

  private Optional<Fields> instanceFields(String name) {
    if (name.equals("java.lang.Object") || name.equals("java.lang.Record")) {
      return Optional.of(upTo(header));
    } else if (!instances.containsKey(name)) {
      instances.put(name, Optional.empty()); // A damaged class may be its own ancestor.
      Optional<ClassFile> file = classes.find(name);
      instances.put(
          name,
          file.flatMap(ClassFile::superName)
              .flatMap(this::instanceFields)
              .map(above -> place(file.orElseThrow(), false, above)));
    }
    return instances.getOrDefault(name, Optional.empty());
  }

  /** Wide primitives come first and references last, unless those can stay with others. */
  private Fields place(ClassFile file, boolean isStatic, Fields above) {
    boolean referencesFirst = isStatic || (version >= 25 && above.endsWithReference);
    List<ClassFile.Field> fields = new ArrayList<>(file.fields());
    fields.removeIf(field -> (field.access() & Opcodes.ACC_STATIC) != 0 != isStatic);
    fields.sort(
        comparingInt(
            field ->
                isReference(field)
                    ? (referencesFirst ? Integer.MIN_VALUE : 0)
                    : -widthOf(field.descriptor().charAt(0))));
    BitSet taken = (BitSet) above.taken.clone();
    Map<String, Integer> offsets = new HashMap<>();
    boolean endsWithReference = above.endsWithReference;
    for (ClassFile.Field field : fields) {
      int width = widthOf(field.descriptor().charAt(0));
      int offset = roomFor(width, taken);
      endsWithReference = offset >= taken.length() ? isReference(field) : endsWithReference;
      taken.set(offset, offset + width);
      offsets.put(field.name(), offset);
    }
    return new Fields(offsets, taken, endsWithReference);
  }

  private static boolean isReference(ClassFile.Field field) {
    return field.descriptor().length() > 1;
  }

  /** In the smallest gap that has room, or else at the end. */
  private static int roomFor(int width, BitSet taken) {
    int best = aligned(taken.length(), width);
    int smallest = Integer.MAX_VALUE;
    for (int gap = taken.nextClearBit(0); gap < taken.length(); ) {
      int end = taken.nextSetBit(gap);
      if (aligned(gap, width) + width <= end && end - gap <= smallest) {
        best = aligned(gap, width);
        smallest = end - gap;
      }
      gap = taken.nextClearBit(end);
    }
    return best;
  }

  private static int aligned(int offset, int width) {
    return (offset + width - 1) / width * width;
  }
}
