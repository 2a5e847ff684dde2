package com.acme;

import java.io.IOException;
import java.util.Random;
import org.apache.commons.codec.digest.MurmurHash3;

public final class Warehouse {
  private final int[] nextBin = new int[1 << 24];
  private final long[] cents = new Random(1).longs(8192, 1L << 40, 1L << 50).toArray();
  private final byte[] label = new byte[48_000];
  private int bin;

  long pick(int quantity) {
    long total = 0;
    for (int i = 0; i < cents.length; i++) {
      total += cents[i] / (quantity + i);
    }
    for (int step = 0; step < 1000; step++) {
      bin = nextBin[bin];
    }
    return total + MurmurHash3.hash32x86(label, 0, label.length, bin);
  }

  Warehouse() {
    for (int i = 0; i < nextBin.length; i++) {
      nextBin[i] = (i * 1_664_525 + 1_013_904_223) & (nextBin.length - 1);
    }
  }

  public static void main(String[] args) throws IOException {
    RunLog.note();
    Warehouse warehouse = new Warehouse();
    long total = 0;
    for (int order = 1; order <= Integer.getInteger("orders", 8000); order++) {
      total += warehouse.pick(order);
    }
    System.out.println(total);
  }
}
