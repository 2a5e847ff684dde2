import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/**
 * Ordinary work in public libraries, the same in every round.
 *
 * <p>Usage: {@code java Libraries NAME SECONDS}. It prints the checksum that every round gave.
 */
public class Libraries {
  public record Item(String name, int count, double price, List<String> tags) {}

  public record Order(long id, String customer, List<Item> items, Map<String, Integer> marks) {}

  static String word(Random random) {
    return Integer.toString((int) Math.pow(4000, random.nextDouble()) * 7919 + 50_000, 36);
  }

  static String words(Random random, int count) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < count; i++) {
      text.append(word(random)).append(' ');
    }
    return text.toString();
  }

  static Callable<Long> json(Random random) {
    Order[] orders = new Order[200];
    for (int i = 0; i < orders.length; i++) {
      List<Item> items = new ArrayList<>();
      Map<String, Integer> marks = new TreeMap<>();
      for (int n = random.nextInt(8); n >= 0; n--) {
        List<String> tags = List.of(word(random), word(random));
        items.add(
            new Item(words(random, 3), random.nextInt(900), random.nextInt(9999) / 4.0, tags));
        marks.put(word(random), random.nextInt());
      }
      orders[i] = new Order(random.nextLong(), words(random, 2), items, marks);
    }
    ObjectMapper mapper = new ObjectMapper();
    return () -> {
      byte[] bytes = mapper.writeValueAsBytes(orders);
      return (long) mapper.readValue(bytes, Order[].class).length + mapper.readTree(bytes).size();
    };
  }

  static Callable<Long> sql(Random random) throws Exception {
    Connection db = DriverManager.getConnection("jdbc:h2:mem:shop;OPTIMIZE_REUSE_RESULTS=FALSE");
    db.createStatement().execute("create table buyer(id int primary key, town varchar(20))");
    db.createStatement().execute("create table sale(id int primary key, buyer int, cents bigint)");
    db.createStatement().execute("create index by_buyer on sale(buyer)");
    for (int i = 0; i < 20_000; i++) {
      String row = i + ", " + random.nextInt(2000) + ", " + random.nextInt(99_999);
      db.createStatement().execute("insert into sale values(" + row + ")");
      if (i < 2000) {
        db.createStatement().execute("insert into buyer values(" + i + ", '" + word(random) + "')");
      }
    }
    PreparedStatement query =
        db.prepareStatement(
            "select town, sum(cents) total from buyer b join sale s on s.buyer = b.id"
                + " where cents > 500 group by town order by total desc");
    return () -> {
      long sum = 0;
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          sum += rows.getLong(2);
        }
      }
      return sum;
    };
  }

  static Callable<Long> search(Random random) {
    List<String> texts = new ArrayList<>();
    List<PhraseQuery> queries = new ArrayList<>();
    for (int i = 0; i < 1500; i++) {
      texts.add(words(random, 150));
      queries.add(new PhraseQuery("text", word(random), word(random)));
    }
    return () -> {
      ByteBuffersDirectory directory = new ByteBuffersDirectory();
      IndexWriterConfig config = new IndexWriterConfig(new StandardAnalyzer());
      try (IndexWriter writer =
          new IndexWriter(directory, config.setMergeScheduler(new SerialMergeScheduler()))) {
        for (String text : texts) {
          Document document = new Document();
          document.add(new TextField("text", text, Field.Store.NO));
          writer.addDocument(document);
        }
      }
      long hits = 0;
      try (DirectoryReader reader = DirectoryReader.open(directory)) {
        IndexSearcher searcher = new IndexSearcher(reader);
        for (PhraseQuery query : queries) {
          hits += searcher.search(query, 10).scoreDocs.length;
        }
      }
      return hits;
    };
  }

  static Callable<Long> xz(Random random) {
    byte[] text = words(random, 40_000).getBytes(StandardCharsets.UTF_8);
    return () -> {
      ByteArrayOutputStream packed = new ByteArrayOutputStream();
      try (XZOutputStream out = new XZOutputStream(packed, new LZMA2Options(4))) {
        out.write(text);
      }
      try (XZInputStream in = new XZInputStream(new ByteArrayInputStream(packed.toByteArray()))) {
        return (long) in.readAllBytes().length + packed.size();
      }
    };
  }

  static Callable<Long> csv(Random random) {
    List<List<Object>> rows = new ArrayList<>();
    for (int i = 0; i < 5000; i++) {
      String note = words(random, 5) + (random.nextInt(4) == 0 ? ", \"urgent\"" : "ok");
      rows.add(List.of(i, word(random), random.nextInt(99_999), note));
    }
    CSVFormat written =
        CSVFormat.DEFAULT.builder().setHeader("id", "buyer", "cents", "note").build();
    CSVFormat read = written.builder().setSkipHeaderRecord(true).build();
    return () -> {
      StringBuilder text = new StringBuilder();
      try (CSVPrinter printer = new CSVPrinter(text, written)) {
        printer.printRecords(rows);
      }
      long sum = 0;
      try (CSVParser parser = CSVParser.parse(text.toString(), read)) {
        for (CSVRecord row : parser) {
          sum += Long.parseLong(row.get("cents")) + row.get("note").length();
        }
      }
      return sum;
    };
  }

  static Callable<Long> html(Random random) {
    StringBuilder page = new StringBuilder("<!doctype html><title>Shop</title>");
    for (int i = 0; i < 400; i++) {
      page.append("<div id=item" + i + " class='item " + (i % 3 == 0 ? "sale" : "new") + "'>");
      page.append("<h2>" + words(random, 3) + "</h2><p>" + words(random, 20) + "&amp; ");
      page.append("<a href=\"/" + word(random) + "\">" + words(random, 2) + "</a><table>");
      for (int n = random.nextInt(4); n >= 0; n--) {
        page.append("<tr><td>" + word(random) + "<td class=price>" + random.nextInt(9999));
      }
      page.append("</table></div>\n");
    }
    String text = page.toString();
    return () -> {
      Element body = Jsoup.parse(text).body();
      long sum = body.select("div > p a[href^=/]").size() + body.select("h2:contains(ab)").size();
      for (Element price : body.select("div.sale td.price")) {
        sum += Long.parseLong(price.text());
      }
      return sum + body.text().length();
    };
  }

  public static void main(String[] args) throws Exception {
    Random random = new Random(1);
    Callable<Long> round =
        switch (args[0]) {
          case "json" -> json(random);
          case "sql" -> sql(random);
          case "search" -> search(random);
          case "xz" -> xz(random);
          case "csv" -> csv(random);
          case "html" -> html(random);
          case "yaml" -> HeldOutLibraries.yaml(random);
          case "graph" -> HeldOutLibraries.graph(random);
          case "math" -> HeldOutLibraries.math(random);
          case "regex" -> HeldOutLibraries.regex(random);
          default -> throw new IllegalArgumentException("there is no library named " + args[0]);
        };
    long end = System.nanoTime() + Long.parseLong(args[1]) * 1_000_000_000;
    long checksum = round.call();
    int rounds = 1;
    for (; System.nanoTime() < end; rounds++) {
      if (round.call() != checksum) {
        throw new AssertionError("round " + rounds + " differs");
      }
    }
    System.out.println("rounds=" + rounds + " checksum=" + checksum);
  }
}
