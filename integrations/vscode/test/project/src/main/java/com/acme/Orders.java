package com.acme;

import java.util.ArrayList;
import java.util.List;

public class Orders {
  private final List<String> known = new ArrayList<>();

  long add(int number) {
    String key = String.format("order-%06d", number);
    if (!known.contains(key)) {
      known.add(key);
    }
    return checksum(number);
  }

  static long checksum(long sum) {
    for (int i = 1; i < 300; i++) {
      sum = (sum * 31 + Long.MAX_VALUE) / i;
    }
    return sum;
  }

  public static void main(String[] args) {
    Orders orders = new Orders();
    int count = Integer.getInteger("orders", 500_000);
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += orders.add(i % 5_000);
    }
    System.out.println(sum);
  }
}
