package dev.hotline.workloads;

/** A program that does nothing, so that all its time is start-up and shutdown. */
public final class EmptyProgram {
  private EmptyProgram() {}

  public static void main(String[] args) {}
}
