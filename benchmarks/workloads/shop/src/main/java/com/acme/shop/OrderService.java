package com.acme.shop;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Service;

/** Makes invoices, with three everyday mistakes for a profiler to find. */
@Service
public class OrderService {
  private static final Logger log = LoggerFactory.getLogger(OrderService.class);

  public record Item(int id, int product, int qty, BigDecimal price) {}

  public record Line(String sku, String slug, BigDecimal net, BigDecimal tax) {}

  public record Invoice(int customer, List<Line> lines, BigDecimal total, int digest) {}

  private final JdbcTemplate jdbc;

  OrderService(JdbcTemplate jdbc) {
    this.jdbc = jdbc;
  }

  public Invoice invoice(int customer) {
    List<Item> items =
        jdbc.query(
            "select id, product, qty, price from item where customer = ?",
            (rs, n) -> new Item(rs.getInt(1), rs.getInt(2), rs.getInt(3), rs.getBigDecimal(4)),
            customer);
    List<Line> lines =
        items.stream()
            .filter(i -> i.qty() > 0)
            .map(this::line)
            .sorted(Comparator.comparing(Line::sku))
            .collect(Collectors.toList());
    BigDecimal total =
        lines.stream().map(l -> l.net().add(l.tax())).reduce(BigDecimal.ZERO, BigDecimal::add);
    return new Invoice(customer, lines, total, digest(lines));
  }

  private Line line(Item i) {
    Map<String, Object> p =
        jdbc.queryForMap("select sku, name from product where id = ?", i.product());
    String sku = (String) p.get("sku");
    if (!sku.matches("[A-Z]{3}-\\d{4}")) {
      throw new IllegalStateException(sku);
    }
    String slug = ((String) p.get("name")).toLowerCase().replaceAll("[^a-z0-9]+", "-");
    BigDecimal net = i.price().multiply(BigDecimal.valueOf(i.qty()));
    BigDecimal tax = net.multiply(new BigDecimal(0.19)).setScale(2, RoundingMode.HALF_UP);
    log.debug(String.format("line %s net %.2f tax %.2f", sku, net, tax));
    return new Line(sku, slug, net, tax);
  }

  private int digest(List<Line> lines) {
    try {
      return new ObjectMapper().writeValueAsString(lines).hashCode();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }
}
