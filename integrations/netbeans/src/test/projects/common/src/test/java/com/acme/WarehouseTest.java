package com.acme;

import org.junit.Test;

public class WarehouseTest {
  @Test
  public void picksEveryOrder() throws Exception {
    Warehouse.main(new String[0]);
  }
}
