package dev.hotline.util;

import java.util.Arrays;

/**
 * A list of longs that only grows. It grows a page at a time, since an array that doubles leaves as
 * much garbage as it holds, and needs three times its size for a moment.
 */
public final class Longs {
  private static final int PAGE_BITS = 13;
  private static final int PAGE = 1 << PAGE_BITS;

  private long[][] pages;
  private int size;

  public Longs() {
    this(new long[][] {new long[16]}, 0);
  }

  private Longs(long[][] pages, int size) {
    this.pages = pages;
    this.size = size;
  }

  public int size() {
    return size;
  }

  public long get(int index) {
    return pages[index >>> PAGE_BITS][index & (PAGE - 1)];
  }

  public void set(int index, long value) {
    pages[index >>> PAGE_BITS][index & (PAGE - 1)] = value;
  }

  public void add(long value) {
    if ((size & (PAGE - 1)) == 0 || size == pages[0].length) {
      makeRoom();
    }
    set(size++, value);
  }

  /** The first page begins small, since most lists stay so. */
  private void makeRoom() {
    int page = size >>> PAGE_BITS;
    if (page == pages.length) {
      pages = Arrays.copyOf(pages, 2 * page);
    }
    if (page > 0) {
      pages[page] = new long[PAGE];
    } else if (size > 0) {
      pages[0] = Arrays.copyOf(pages[0], 2 * size);
    }
  }

  /** A list that goes on from the first values of this one. Neither may {@link #set} those. */
  public Longs fork(int length) {
    long[][] shared = pages.clone();
    int last = length >>> PAGE_BITS;
    if (last < shared.length && shared[last] != null) {
      shared[last] = shared[last].clone();
    }
    return new Longs(shared, length);
  }
}
