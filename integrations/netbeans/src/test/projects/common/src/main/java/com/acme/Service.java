package com.acme;

/** Works until it is stopped, or for some minutes. */
public final class Service {
  public static void main(String[] args) throws Exception {
    System.setProperty("orders", "300000");
    Warehouse.main(args);
  }
}
