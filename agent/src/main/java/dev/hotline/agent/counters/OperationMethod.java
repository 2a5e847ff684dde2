package dev.hotline.agent.counters;

/**
 * The method of {@code --per}, as {@code Shop.order}, {@code com.acme.Shop::order} or with a
 * descriptor. It is asked about every class that loads, so it keeps off regular expressions.
 */
public final class OperationMethod {
  private final String type;
  private final String name;
  private final String descriptor;

  /**
   * Checks the text.
   *
   * @throws IllegalArgumentException with the cause and the remedy
   */
  public OperationMethod(String text) {
    int open = text.contains("(") ? text.indexOf('(') : text.length();
    String path = text.substring(0, open).replace("::", ".").replace('#', '.');
    int dot = path.lastIndexOf('.');
    this.type = path.substring(0, Math.max(0, dot));
    this.name = path.substring(dot + 1);
    this.descriptor = text.substring(open);
    boolean valid =
        !type.isEmpty()
            && !name.isEmpty()
            && (descriptor.isEmpty() || (descriptor.contains(")") && !descriptor.endsWith(")")));
    for (int i = 0; i < path.length(); i++) {
      valid &= "*?[<>/:, ".indexOf(path.charAt(i)) < 0;
    }
    if (!valid) {
      throw new IllegalArgumentException(
          "per '"
              + text
              + "' is not one method; write OrderController.get or com.acme.OrderController::get");
    }
  }

  /** The package may be left out, and a nested class may have a dot or a dollar before it. */
  boolean mayBeIn(String className) {
    int start = className.length() - type.length();
    if (start < 0 || (start > 0 && plain(className.charAt(start - 1)) != '.')) {
      return false;
    }
    for (int i = type.length() - 1; i >= 0; i--) {
      if (plain(className.charAt(start + i)) != plain(type.charAt(i))) {
        return false;
      }
    }
    return true;
  }

  private static char plain(char next) {
    return next == '/' || next == '$' ? '.' : next;
  }

  boolean is(String methodName, String methodDescriptor) {
    return name.equals(methodName) && (descriptor.isEmpty() || descriptor.equals(methodDescriptor));
  }

  String member() {
    return name + descriptor;
  }

  @Override
  public String toString() {
    return type + "." + member();
  }
}
