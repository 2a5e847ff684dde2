package dev.hotline.cli.damage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.format.ProfileFile;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** A profile taken apart, so that its payloads can be damaged and then given the right CRCs. */
final class Blocks {
  static final int HEADER_BYTES = 26;
  private static final int MARKER = 0xB10C_4C48;
  private static final Pattern LENGTH_AND_TEXT = Pattern.compile("(?=([\\x03-\\x7f])[!-~]{3})");

  private final List<Block> blocks = new ArrayList<>();

  private static final class Block {
    int type;
    long recording;
    byte[] payload = {};
  }

  Blocks(byte[] profile) {
    ByteBuffer in = ByteBuffer.wrap(profile).position(ProfileFile.header().length);
    while (in.hasRemaining()) {
      Block block = new Block();
      in.getInt();
      block.type = in.getShort();
      block.recording = in.getLong();
      block.payload = new byte[in.getInt()];
      in.getLong();
      in.get(block.payload);
      blocks.add(block);
    }
  }

  long firstRecording() {
    return blocks.get(0).recording;
  }

  void damage(Random random) {
    // Each type is as likely as any other, however many bytes or blocks it has.
    int type = Damage.pick(blocks.stream().map(it -> it.type).distinct().toList(), random);
    Block block = Damage.pick(blocks.stream().filter(it -> it.type == type).toList(), random);
    switch (random.nextInt(16)) {
      case 0 -> blocks.remove(block);
      case 1 -> blocks.add(block);
      case 2 -> Collections.swap(blocks, blocks.indexOf(block), random.nextInt(blocks.size()));
      case 3 -> block.recording = random.nextBoolean() ? Damage.pick(blocks, random).recording : 0;
      case 4, 5, 6 -> block.payload = Damage.widen(block.payload, random);
      case 7, 8 -> rename(block, List.of(block), random);
      case 9, 10 -> rename(block, blocks, random);
      default -> Damage.overwrite(block.payload, 0, block.payload.length, random);
    }
  }

  /** Edits a string of one block, in all the places where some blocks have it. */
  private static void rename(Block origin, List<Block> within, Random random) {
    String payload = new String(origin.payload, ISO_8859_1);
    List<String> strings =
        LENGTH_AND_TEXT
            .matcher(payload)
            .results()
            .filter(at -> at.end(1) + at.group(1).charAt(0) <= payload.length())
            .map(at -> payload.substring(at.end(1), at.end(1) + at.group(1).charAt(0)))
            .filter(text -> text.matches("[ -~]+"))
            .toList();
    if (strings.isEmpty()) {
      return;
    }
    String old = Damage.pick(strings, random);
    String edited =
        random.nextBoolean() ? Damage.pick(Damage.WORDS, random) : Damage.edit(old, random);
    String bytes = new String(edited.getBytes(UTF_8), ISO_8859_1);
    // A class file, debug records and a JIT log lie within a length, which only this leaves true.
    String fresh =
        random.nextBoolean()
            ? (bytes + old.substring(0, 1).repeat(127)).substring(0, old.length())
            : bytes;
    for (Block block : within) {
      block.payload =
          new String(block.payload, ISO_8859_1)
              .replace(counted(old), counted(fresh))
              .getBytes(ISO_8859_1);
    }
  }

  private static String counted(String bytes) {
    StringBuilder length = new StringBuilder();
    int rest = bytes.length();
    for (; rest > 0x7F; rest >>= 7) {
      length.append((char) (rest & 0x7F | 0x80));
    }
    return length.append((char) rest) + bytes;
  }

  byte[] toBytes() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(ProfileFile.header());
    for (Block block : blocks) {
      int length = block.payload.length;
      out.writeBytes(header(block.type, block.recording, length, crc(block.payload, length)));
      out.writeBytes(block.payload);
    }
    return out.toByteArray();
  }

  /** A header that passes its own CRC, whatever it claims. */
  static byte[] header(int type, long recording, int length, int payloadCrc) {
    ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES).putInt(MARKER).putShort((short) type);
    header.putLong(recording).putInt(length).putInt(payloadCrc);
    return header.putInt(crc(header.array(), header.position())).array();
  }

  private static int crc(byte[] bytes, int length) {
    CRC32 crc = new CRC32();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
