package dev.hotline.bench;

/** A program that does nothing, so that all its time is start-up and shutdown. */
public final class Empty {
  private Empty() {}

  public static void main(String[] args) {}
}
