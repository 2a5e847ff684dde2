package dev.hotline.annotator.profile;

import java.util.regex.Pattern;

/** The JVM adds an address to the name of a hidden class, which tells only its copies apart. */
public final class HiddenClasses {
  /** In the name of a lambda's proxy, after that of the class that made it. */
  public static final String LAMBDA = "$$Lambda";

  private static final Pattern ADDRESS = Pattern.compile("[./+]0x\\p{XDigit}.*");

  private HiddenClasses() {}

  public static boolean isOne(String className) {
    return className.contains("0x") && ADDRESS.matcher(className).find();
  }

  /** The name in its class file. Any other name stays as it is. */
  public static String plain(String className) {
    return isOne(className) ? ADDRESS.matcher(className).replaceFirst("") : className;
  }
}
