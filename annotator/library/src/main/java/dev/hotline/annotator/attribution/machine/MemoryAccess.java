package dev.hotline.annotator.attribution.machine;

/**
 * What an instruction does to memory.
 *
 * @param registers those that make up the address, a bit for each
 * @param width in bytes
 */
public record MemoryAccess(
    Area area, boolean loads, boolean stores, long registers, int offset, int width) {
  public static final MemoryAccess NONE = new MemoryAccess(Area.NONE, false, false, 0, 0, 0);

  /** Where the address points. */
  public enum Area {
    NONE,
    /** At a fixed offset from an object. */
    FIELD,
    /** At an offset that is in a register. */
    ELEMENT,
    FRAME,
    THREAD
  }

  public boolean isInHeap() {
    return area == Area.FIELD || area == Area.ELEMENT;
  }

  public boolean loadsHeap() {
    return loads && isInHeap();
  }
}
