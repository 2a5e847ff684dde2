package dev.hotline.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Decodes names, which are nearly always ASCII. The JDK's way is so general that C2 would spend
 * more of the target's time on compiling it for us than it ever runs for.
 */
public final class Utf8 {
  private Utf8() {}

  @SuppressWarnings("deprecation") // It takes each byte for a character, which is right for ASCII.
  public static String decode(byte[] bytes, int start, int length) {
    return isAscii(bytes, start, length)
        ? new String(bytes, 0, start, length)
        : new String(bytes, start, length, UTF_8);
  }

  /** A class's binary name, from the JVM's own form with slashes. */
  public static String className(byte[] bytes, int start, int length) {
    byte[] name = Arrays.copyOfRange(bytes, start, start + length);
    for (int i = 0; i < length; i++) {
      name[i] = name[i] == '/' ? (byte) '.' : name[i];
    }
    return decode(name, 0, length);
  }

  static boolean isAscii(byte[] bytes, int start, int length) {
    int signs = 0;
    for (int i = start; i < start + length; i++) {
      signs |= bytes[i];
    }
    return signs >= 0;
  }
}
