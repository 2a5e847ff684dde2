package dev.hotline.jfr;

import dev.hotline.stack.Method;
import dev.hotline.util.PairIds;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A chunk's constants: its threads, classes, methods, stacks and names. It notes where each lies,
 * and decodes one only when it is asked for.
 */
final class ConstantPools {
  private static final Method UNKNOWN = new Method("", "unknown", "");
  // What async-profiler gives as the descriptor of whatever is no Java method.
  private static final String NOT_JAVA = "()L;";

  private byte[] bytes;
  private final Metadata metadata;
  private final long stringType;
  private final long symbolType;
  private final long classType;
  private final long methodType;
  private final long threadType;
  private final PairIds entries = new PairIds();
  private int[] offsets = new int[1024];
  private final @Nullable String[] names;
  private final @Nullable Method[] methods;

  /** Follows the chain of checkpoints, each of which leads to the one before. */
  ConstantPools(byte[] bytes, int last, Metadata metadata) {
    this.bytes = bytes;
    this.metadata = metadata;
    this.stringType = metadata.idOf("java.lang.String");
    this.symbolType = metadata.idOf("jdk.types.Symbol");
    this.classType = metadata.idOf("java.lang.Class");
    this.methodType = metadata.idOf("jdk.types.Method");
    this.threadType = metadata.idOf("java.lang.Thread");
    int end = bytes.length;
    for (int start = last; start < end; ) {
      Cursor in = new Cursor(bytes, start, null);
      long delta = index(in);
      if (in.position() > end || delta > 0 || delta <= -start) {
        throw new IllegalArgumentException("the constant pools are out of order");
      }
      end = start;
      start += (int) delta;
    }
    JfrType trace = metadata.named("jdk.types.StackTrace");
    if (trace != null && trace.isPooled("frames")) {
      writeOutFrames(trace.id(), metadata.idOf("jdk.types.StackFrame"));
    }
    this.names = new String[size()];
    this.methods = new Method[size()];
  }

  /** Returns the distance to the checkpoint before, or 0. */
  private long index(Cursor in) {
    in.skipNumbers(4); // Its size, type, time and duration.
    long delta = in.number();
    in.skipBytes(1);
    for (int pools = in.count(); pools > 0; pools--) {
      JfrType type = metadata.withId(in.number());
      if (type == null) {
        throw new IllegalArgumentException("a constant pool is of an unknown type");
      }
      for (int left = in.count(); left > 0; left--) {
        int entry = entries.id(type.id(), in.number());
        if (entry == offsets.length) {
          offsets = Arrays.copyOf(offsets, 2 * entry);
        }
        offsets[entry] = in.position();
        type.skip(in);
      }
    }
    return delta;
  }

  /**
   * JMC's writer makes each frame a constant. This adds each trace anew, with its frames in it as
   * the JDK has them.
   */
  private void writeOutFrames(long traceType, long frameType) {
    ByteArrayOutputStream out = new ByteArrayOutputStream(bytes.length);
    out.writeBytes(bytes);
    for (int entry = 0; entry < size(); entry++) {
      if (entries.first(entry) == traceType) {
        Cursor in = at(entry);
        in.flag();
        int depth = in.count();
        int start = out.size();
        out.write(bytes, offsets[entry], in.position() - offsets[entry]);
        for (int i = 0; i < depth; i++) {
          int frame = entry(frameType, in.number());
          if (frame == PairIds.NONE || out.size() > JfrFile.MAX_CHUNK_BYTES) {
            throw new IllegalArgumentException(
                "a stack has an unknown frame, or there are too many");
          }
          Cursor fields = at(frame);
          fields.skipNumbers(JfrFrames.NUMBERS);
          out.write(bytes, offsets[frame], fields.position() - offsets[frame]);
        }
        offsets[entry] = start;
      }
    }
    bytes = out.toByteArray();
  }

  /** The number of constants. */
  int size() {
    return entries.size();
  }

  /** A constant's number, which is below {@link #size}, or {@link PairIds#NONE}. */
  int entry(long type, long id) {
    return entries.find(type, id);
  }

  /** A cursor at the first field of a constant. */
  Cursor at(int entry) {
    return new Cursor(bytes, offsets[entry], this);
  }

  /** The name of a constant of an enumeration, or an empty string. */
  String constant(String typeName, long id) {
    return text(entry(metadata.idOf(typeName), id));
  }

  String string(long id) {
    return text(entry(stringType, id));
  }

  /**
   * A constant that is one string. That may be in the pool of strings, and there it may not, so
   * there is no cycle.
   */
  private String text(int entry) {
    if (entry == PairIds.NONE) {
      return "";
    }
    String text = names[entry];
    if (text == null) {
      text =
          new Cursor(bytes, offsets[entry], entries.first(entry) == stringType ? null : this)
              .string();
      names[entry] = text;
    }
    return text;
  }

  /** A thread's Java name, or else the system's, or else an empty string. */
  String thread(long id) {
    int entry = entry(threadType, id);
    if (entry == PairIds.NONE) {
      return "";
    }
    String name = names[entry];
    if (name == null) {
      Cursor in = at(entry);
      String systemName = in.string();
      in.skipNumbers(1);
      String javaName = in.string();
      name = javaName.isEmpty() ? systemName : javaName;
      names[entry] = name;
    }
    return name;
  }

  /** Whether a thread of the JDK's recording is virtual, and so has no id of the system's. */
  boolean isVirtualThread(long id) {
    int entry = entry(threadType, id);
    if (entry == PairIds.NONE) {
      return false;
    }
    Cursor in = at(entry);
    in.string();
    return in.number() == 0;
  }

  /** A class's binary name, or an empty string. */
  String className(long id) {
    int entry = entry(classType, id);
    if (entry == PairIds.NONE) {
      return "";
    }
    String name = names[entry];
    if (name == null) {
      Cursor in = at(entry);
      in.skipNumbers(1); // Its loader.
      name = symbol(in).replace('/', '.');
      names[entry] = name;
    }
    return name;
  }

  /** The classes of all the methods, which for native code are its libraries. */
  List<String> classesOfMethods() {
    List<String> classes = new ArrayList<>();
    PairIds seen = new PairIds();
    for (int entry = 0; entry < size(); entry++) {
      if (entries.first(entry) == methodType) {
        addClassOf(entry, seen, classes);
      }
    }
    return classes;
  }

  private void addClassOf(int method, PairIds seen, List<String> classes) {
    long id = at(method).number();
    if (seen.id(id, 0) == classes.size()) {
      classes.add(className(id));
    }
  }

  String nameOfMethod(long id) {
    int entry = entry(methodType, id);
    if (entry == PairIds.NONE) {
      return "";
    }
    Cursor in = at(entry);
    in.skipNumbers(1); // Its class.
    return symbol(in);
  }

  Method method(long id) {
    int entry = entry(methodType, id);
    if (entry == PairIds.NONE) {
      return UNKNOWN;
    }
    Method method = methods[entry];
    if (method == null) {
      Cursor in = at(entry);
      String className = className(in.number());
      String name = symbol(in);
      String descriptor = symbol(in);
      boolean java = !className.isEmpty() && !descriptor.equals(NOT_JAVA);
      method = java ? new Method(className, name, descriptor) : new Method("", name, "");
      methods[entry] = method;
    }
    return method;
  }

  private String symbol(Cursor in) {
    return text(entry(symbolType, in.number()));
  }
}
