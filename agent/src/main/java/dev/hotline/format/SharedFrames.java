package dev.hotline.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.util.PairIds;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * Gives equal methods and frames one object, whichever block they are decoded from. Each window
 * repeats its names, so most of a long profile's are then neither decoded nor compared again.
 */
final class SharedFrames {
  private final CRC32C checksum = new CRC32C();
  private final PairIds nameIds = new PairIds();
  private final List<byte[]> encodedNames = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final PairIds methodIds = new PairIds();
  private final List<Method> methods = new ArrayList<>();
  private final PairIds frameIds = new PairIds();
  private final List<Frame> frames = new ArrayList<>();

  /** The id of the name whose UTF-8 is a range of bytes. */
  int name(byte[] bytes, int from, int to) {
    checksum.reset();
    checksum.update(bytes, from, to - from);
    int id = nameIds.id(checksum.getValue(), to - from);
    if (id < names.size()) {
      byte[] known = encodedNames.get(id);
      if (Arrays.equals(known, 0, known.length, bytes, from, to)) {
        return id;
      }
      // Another name has this checksum, so this one gets a key of its own, and is not shared.
      id = nameIds.id(-1, names.size());
    }
    encodedNames.add(Arrays.copyOfRange(bytes, from, to));
    names.add(new String(bytes, from, to - from, UTF_8));
    return id;
  }

  /** The id of the method that has the names of these ids. */
  int method(int className, int name, int descriptor) {
    int id = methodIds.id(className, (long) name << 32 | descriptor);
    if (id == methods.size()) {
      methods.add(new Method(names.get(className), names.get(name), names.get(descriptor)));
    }
    return id;
  }

  Frame frame(int method, int bci, int line, FrameKind kind) {
    int id = frameIds.id((long) method << 32 | kind.ordinal(), (long) bci << 32 | line);
    if (id == frames.size()) {
      frames.add(new Frame(methods.get(method), bci, line, kind));
    }
    return frames.get(id);
  }
}
