package dev.hotline.format;

/** A record of the profile file. Each can be decoded with no other block at hand. */
public abstract class Block {
  Block() {}

  abstract BlockType type();

  abstract void encode(Encoder out) throws FormatException;
}
