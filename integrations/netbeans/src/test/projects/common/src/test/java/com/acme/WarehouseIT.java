package com.acme;

public class WarehouseIT extends WarehouseTest {}
