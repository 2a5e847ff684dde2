package com.acme.shop;

import org.springframework.boot.CommandLineRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.JdbcTemplate;

@SpringBootApplication
public class App {
  public static void main(String[] a) {
    SpringApplication.run(App.class, a);
  }

  @Bean
  CommandLineRunner seed(JdbcTemplate j) {
    return a -> {
      j.execute("create table product(id int primary key, sku varchar(20), name varchar(80))");
      j.execute(
          "create table item(id int primary key, customer int, product int, qty int, price decimal(10,2))");
      j.execute("create index ic on item(customer)");
      j.execute(
          "insert into product select x, 'SKU-'||(1000+x), 'The  Product no. '||x||' (blue)' from system_range(0,499)");
      j.execute(
          "insert into item select x, mod(x,100), mod(x*7,499), 1+mod(x,5), 1+mod(x,997)/10.0 from system_range(0,3999)");
    };
  }
}
