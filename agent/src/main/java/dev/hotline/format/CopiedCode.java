package dev.hotline.format;

import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import dev.hotline.util.Longs;
import dev.hotline.util.OwnMap;
import dev.hotline.util.PairIds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** One nmethod as the native library copied it. A reader gets it as a {@link CompiledCode}. */
public final class CopiedCode extends Block {
  private static final int MIN_RECORD_BYTES = 3;

  private final long id;
  private final byte[] copy;

  /** Takes the bytes as they are. */
  public CopiedCode(long id, byte[] copy) {
    this.id = id;
    this.copy = copy;
  }

  /** The compiled method, and those that its records show to be inlined. */
  public List<Method> methods() throws FormatException {
    return new Methods(new Decoder(copy)).all;
  }

  /** A frame of the one method that the native library has described. */
  public static Frame frameOf(byte[] description, int bci) throws FormatException {
    return new Methods(new Decoder(description)).frameAt(0, bci, 0);
  }

  @Override
  BlockType type() {
    return BlockType.COPIED_CODE;
  }

  @Override
  void encode(Encoder out) {
    out.number(id).bytes(copy);
  }

  static CompiledCode decode(Decoder block) throws FormatException {
    long id = block.number();
    byte[] copy = block.bytes();
    Decoder in = new Decoder(copy);
    Method compiled = new Methods(in).all.get(0);
    byte[] methods = Arrays.copyOf(copy, in.position());
    long address = in.number();
    byte[] instructions = in.bytes();
    byte[] records = Arrays.copyOfRange(copy, in.position(), copy.length);
    return new CompiledCode(
        id,
        address,
        compiled,
        instructions,
        () -> readRecords(records, new Methods(new Decoder(methods))));
  }

  private static DebugRecords readRecords(byte[] bytes, Methods methods) throws FormatException {
    Decoder in = new Decoder(bytes);
    StackTree.Builder scopes = new StackTree.Builder();
    PairIds places = new PairIds();
    Longs frameIds = new Longs();
    int[] offsets = new int[bytes.length / MIN_RECORD_BYTES + 1];
    int[] scopeIds = new int[offsets.length];
    int[] path = {StackTree.EMPTY};
    int count = 0;
    for (int offset = 0, end = 0; !in.isAtEnd(); count++) {
      offset += in.index(Integer.MAX_VALUE - offset);
      int depth = in.index(end + 1);
      end = depth + in.count();
      path = end < path.length ? path : Arrays.copyOf(path, 2 * end);
      for (; depth < end; depth++) {
        int method = in.index(methods.all.size());
        int bci = in.index(Integer.MAX_VALUE) - 1;
        int place = places.id(depth == 0 ? ~method : method, bci);
        if (place == frameIds.size()) {
          frameIds.add(scopes.frameId(methods.frameAt(method, bci, depth)));
        }
        path[depth + 1] = scopes.push(path[depth], (int) frameIds.get(place));
      }
      offsets[count] = offset;
      scopeIds[count] = path[end];
    }
    return new DebugRecords(
        scopes.build(),
        Arrays.copyOf(offsets, count),
        Arrays.copyOf(scopeIds, count),
        methods.bytecodeLengths);
  }

  /** The methods that a copy describes. */
  private static final class Methods {
    private final List<Method> all = new ArrayList<>();
    private final List<DescribedMethod> described = new ArrayList<>();
    private final Map<Method, Integer> bytecodeLengths = new OwnMap<>();

    Methods(Decoder in) throws FormatException {
      for (int left = Math.max(1, in.count()); left > 0; left--) {
        DescribedMethod one = new DescribedMethod(in);
        described.add(one);
        all.add(one.method());
        bytecodeLengths.put(one.method(), one.bytecodeLength());
      }
    }

    Frame frameAt(int method, int bci, int depth) {
      return described.get(method).frameAt(bci, depth == 0 ? FrameKind.JAVA : FrameKind.INLINED);
    }
  }
}
