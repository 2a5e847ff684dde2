package dev.hotline.annotator.own;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.Golden;
import dev.hotline.cli.fixture.InWorkspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Which own line gets the time of a library, and what the views make of that. */
class BlameTest extends InWorkspace {
  private static final String WORKER = "org.apache.tomcat.Worker.run:1";
  private static final String CHAIN = "org.apache.catalina.Chain.doFilter:2";
  private static final String FILTER = "com.acme.Timing.doFilter:21";
  private static final String DISPATCH = "org.springframework.web.Servlet.dispatch:3";
  private static final String JSON = "com.fasterxml.jackson.Mapper.write:4";
  private static final String QUERY = "org.springframework.jdbc.Template.query:5";
  private static final String MAP = "java.util.HashMap.get:6";

  private final Recorded run = new Recorded();

  /** The selves of the own lines, and the rows of libraries. */
  private Map<String, Long> blamed(String... options) throws IOException {
    if (!Files.exists(project.path("profile.hotline"))) {
      project.record(run);
    }
    JsonNode report = jsonReport(options).json();
    Map<String, Long> rows = new LinkedHashMap<>();
    for (JsonNode line : report.get("own")) {
      long self = line.get("self").asLong();
      assertThat(line.get("why").findValues("self").stream().mapToLong(JsonNode::asLong).sum())
          .isEqualTo(self);
      if (self > 0) {
        rows.put(line.get("file").asText().replace("com/acme/", "") + ":" + line.get("line"), self);
      }
    }
    report
        .get("libraries")
        .forEach(it -> rows.put(it.get("name").asText(), it.get("self").asLong()));
    return rows;
  }

  private void service() {
    run.add(1, WORKER, CHAIN, FILTER)
        .add(20, WORKER, MAP)
        .add(300, WORKER, CHAIN, FILTER, CHAIN, DISPATCH, JSON, MAP)
        .add(40, WORKER, CHAIN, FILTER, CHAIN, DISPATCH)
        .add(500, WORKER, CHAIN, FILTER, CHAIN, DISPATCH, "com.acme.Orders.get:9", JSON, MAP)
        .add(
            100,
            WORKER,
            CHAIN,
            FILTER,
            CHAIN,
            DISPATCH,
            "com.acme.Orders.get:9",
            "java.lang.String.format:7")
        .add(39, WORKER, CHAIN, FILTER, CHAIN, DISPATCH, "com.acme.Orders.get:8");
  }

  @Test
  void theCalleeOfAConcatenationIsNoMethodHandle() throws IOException {
    project.record(
        run.add(
            500,
            "com.acme.Orders.get:9",
            "java.lang.invoke.Invokers$Holder.linkToTargetMethod",
            "java.lang.StringConcatHelper.newString:3"));

    assertThat(hotline("report").out()).contains("in StringConcatHelper.newString");
  }

  @Test
  void aFilterIsNotBlamedAndTheRestGoesByLibrary() throws IOException {
    service();

    assertThat(blamed())
        .containsExactly(
            Map.entry("Orders.java:9", 600L),
            Map.entry("Orders.java:8", 39L),
            Map.entry("Timing.java:21", 1L),
            Map.entry("Jackson", 300L),
            Map.entry("Spring", 40L),
            Map.entry("Tomcat", 20L));
    JsonNode report = jsonReport().json();
    assertThat(report.at("/own/0/callee").toString())
        .isEqualTo("{\"method\":\"com.fasterxml.jackson.Mapper.write\",\"self\":500}");
    assertThat(report.at("/own/2/total").asLong()).isEqualTo(980);
    assertThat(report.at("/lines/0/file").asText()).isEqualTo("java/util/HashMap.java");
    Golden.check("report-service.txt", hotline("report").out(), project);
  }

  @Test
  void mainIsBlamedForWorkButNotForLaunching() throws IOException {
    String launch = "com.acme.Main.start:12";
    run.add(5, "com.acme.Main.main:3", launch, "org.springframework.boot.Application.run:1", MAP)
        .add(7, "com.acme.Main.main:3", launch, "org.springframework.boot.Application.<clinit>:1")
        .add(30, "com.acme.Main.main:4", JSON)
        .add(200, "com.acme.Main.main:5", "org.h2.Statement.execute:1");

    assertThat(blamed()).isEqualTo(Map.of("Main.java:4", 30L, "Main.java:5", 200L, "Spring", 12L));
  }

  @Test
  void timeThroughAnInterceptorOrAProxyGoesToTheLineThatAskedForIt() throws IOException {
    String proceed = "org.springframework.aop.Invocation.proceed:1";
    run.add(
            10,
            WORKER,
            "com.acme.Orders.get:9",
            "com.acme.Store$$SpringCGLIB$$0.load",
            proceed,
            "com.acme.Audit.around:5",
            proceed,
            QUERY)
        .add(
            200,
            WORKER,
            "com.acme.Orders.get:10",
            "jdk.proxy1.$Proxy7.find",
            "com.acme.Logged.invoke(Ljava/lang/Object;Ljava/lang/reflect/Method;[Ljava/lang/Object;)Ljava/lang/Object;:6",
            "java.lang.reflect.Method.invoke:1",
            QUERY)
        .add(3000, WORKER, "com.acme.Orders.get:11", "java.lang.reflect.Method.invoke:1", QUERY);

    assertThat(blamed())
        .isEqualTo(Map.of("Orders.java:9", 10L, "Orders.java:10", 200L, "Orders.java:11", 3000L));
    assertThat(hotline("report").out()).contains("in find ", "in Store.load");
  }

  @Test
  void aHandlerInAChainOfAnyNameIsNotBlamed() throws IOException {
    String next = "io.vertx.Context.next:1";
    run.add(10, "io.netty.Loop.run:1", next, "com.acme.Auth.handle:5", next, JSON)
        .add(
            200,
            "io.netty.Loop.run:1",
            "com.acme.Wrap.handleRequest:6",
            "io.undertow.Router.route:1")
        .add(
            3000,
            "io.netty.Loop.run:1",
            "com.acme.Wrap.handleRequest:7",
            "io.undertow.Router.handleRequest:1")
        .add(
            1,
            "io.netty.Loop.run:1",
            "com.acme.Wrap.handleRequest:7",
            "io.undertow.Router.handleRequest:1",
            "com.acme.Orders.get:9");

    assertThat(blamed())
        .isEqualTo(
            Map.of("Jackson", 10L, "Wrap.java:6", 200L, "Undertow", 3000L, "Orders.java:9", 1L));
  }

  @Test
  void anOverrideThatCallsItsLibraryBackIsNotBlamed() throws IOException {
    String route = ".route(Ljava/lang/String;)V:";
    String find = ".find(I)V:";
    run.add(1, DISPATCH, "com.acme.Logged" + route + 5, "org.springframework.web.Base" + route + 1)
        .add(20, DISPATCH, "com.acme.Store" + find + 6, "org.hibernate.Session" + find + 1)
        .add(
            300,
            DISPATCH,
            "java.lang.reflect.Method.invoke:1",
            "com.acme.Orders" + find + 7,
            "org.springframework.data.Repository" + find + 1)
        .add(
            4000,
            DISPATCH,
            "com.acme.Order.toString:8",
            "org.springframework.core.Creator.toString:1");

    assertThat(blamed())
        .isEqualTo(
            Map.of(
                "Spring", 1L, "Store.java:6", 20L, "Orders.java:7", 300L, "Order.java:8", 4000L));
  }

  @Test
  void aWrapperOfTasksIsNotBlamedButALineThatRunsOneIs() throws IOException {
    String task = "java.util.concurrent.FutureTask.run:1";
    run.add(10, "java.lang.Thread.run:1", "com.acme.Traced.run:4", task, JSON)
        .add(200, DISPATCH, "com.acme.Orders.get:9", task, JSON);

    assertThat(blamed()).isEqualTo(Map.of("Jackson", 10L, "Orders.java:9", 200L));
  }

  @Test
  void aHandlerIsBlamedForATemplateThatReadsItsModelButAnInterceptorIsNot() throws IOException {
    String page = "com.acme.Page.handle:4";
    String render = "org.thymeleaf.Engine.process:1";
    String around = "com.acme.Audit.intercept:6";
    String invoke = "org.relay.Invocation.invoke:1";
    run.add(10, DISPATCH, page, render)
        .add(200, DISPATCH, page, render, "com.acme.Order.name:5")
        .add(3000, DISPATCH, around, invoke, JSON)
        .add(1, DISPATCH, around, invoke, "com.acme.Orders.get:9");

    assertThat(blamed())
        .isEqualTo(
            Map.of(
                "Page.java:4", 10L, "Order.java:5", 200L, "Jackson", 3000L, "Orders.java:9", 1L));
  }

  @Test
  void mainLaunchesFromATestAndWithKotlinsDefaultArguments() throws IOException {
    run.add(
            10,
            "org.junit.Runner.test:1",
            "com.acme.MainTest.starts:3",
            "com.acme.Main.main:4",
            "io.javalin.Javalin.start:1")
        .add(200, "com.acme.MainKt.main:5", "io.ktor.Server.start$default:1");

    assertThat(blamed()).isEqualTo(Map.of("Javalin", 10L, "Ktor", 200L));
  }

  @Test
  void aCallWithACallbackIsBlamedAndSoIsAQueryInsideOne() throws IOException {
    String mapper = "com.acme.Rows.mapRow:4";
    run.add(10, WORKER, "com.acme.Orders.get:9", QUERY)
        .add(200, WORKER, "com.acme.Orders.get:9", QUERY, mapper, QUERY)
        .add(
            3000,
            WORKER,
            "com.acme.Orders.get:9",
            QUERY,
            "com.acme.Rows.mapRow:5",
            "org.h2.Result.next:1");

    assertThat(blamed())
        .isEqualTo(Map.of("Orders.java:9", 10L, "Rows.java:4", 200L, "Rows.java:5", 3000L));
  }

  @Test
  void filtersAndThresholdsKeepTheLibraryTimeOfAnOwnFile() throws IOException {
    service();
    project.write("com/acme/Orders.java", "package com.acme;" + "\nget();".repeat(9));

    assertThat(blamed("--include-file", "Orders.java"))
        .isEqualTo(Map.of("Orders.java:9", 600L, "Orders.java:8", 39L));
    assertThat(hotline("annotate", "--include-file", "Orders.java").out())
        .contains("   600 60.0000 :get();");
    assertThat(hotline("annotate", "-t", "50").out()).contains("   600 60.0000 :get();");
    assertThat(hotline("annotate", "--charge-to", "com.fasterxml.*").out())
        .doesNotContain("60.0000 :get();");
  }

  @Test
  void chargeToDecidesWhatLeads() throws IOException {
    service();
    project.record(run);

    assertThat(hotline("report", "--charge-to", "com.fasterxml.*", "--format", "quickfix").out())
        .startsWith("80.0% com.fasterxml.jackson.Mapper.write")
        .contains("3.9% com.acme.Orders.get");
    assertThat(hotline("report", "--charge-to", "com.fasterxml.*").out())
        .doesNotContain("Your lines");
  }

  @Test
  void listsCanBeSortedByTotal() throws IOException {
    service();
    project.record(run);

    assertThat(jsonReport("--sort", "total").json().at("/own/0/line").asInt()).isEqualTo(21);
    assertThat(jsonReport("--sort", "total").json().at("/lines/0/total").asInt()).isEqualTo(1000);
    assertThat(hotline("report", "--sort", "total").out())
        .containsPattern("anywhere\n.*\n +0 .*100.0% +Worker.java:1");
    hotline("report", "--sort", "name").assertFailed(2, "self, total");
  }

  @Test
  void whereOwnCodeIsTheHotCodeThereIsOneList() throws IOException {
    project.record(run.add(900, "com.acme.Main.main:3").add(100, "com.acme.Main.main:4", MAP));

    assertThat(hotline("report").out())
        .contains("Your hottest lines", "in HashMap.get")
        .doesNotContain("anywhere");
  }

  @Test
  void whyExplainsALineByAnyPartOfItsPath() throws IOException {
    service();
    project.record(run);
    String text = hotline("why", "Orders.java:9").out();

    Golden.check("why.txt", text, project);
    assertThat(hotline("why", "/home/u/src/main/java/com/acme/Orders.java:9").out())
        .isEqualTo(text);
    assertThat(hotline("why", "util/HashMap.java:6").out())
        .contains("Self 820 (82.0% +-2.4), total 82.0%", "Mapper.write");
    hotline("why", "Orders.java:7").assertFailed(1, "sampled lines: 9, 8");
    hotline("why", "Nothing.java:7").assertFailed(1, "no listed sample is in Nothing.java");
    hotline("why", "Orders.java").assertFailed(2, "needs a line");
  }

  @Test
  void whyTakesAWholePathBeforeAnOwnFileAndFollowsChargeTo() throws IOException {
    project.record(
        run.type("Same", "Same.java", "file:/classes/")
            .add(1, "Same.f:1")
            .add(9, "Same.f:1", "org.x.Same.f:1"));

    assertThat(hotline("why", "Same.java:1").out()).startsWith("Same.java:1").contains("Self 10 ");
    assertThat(hotline("why", "org/x/Same.java:1").out()).startsWith("org/x/Same.java:1");
    assertThat(hotline("why", "Same.java:1", "--charge-to", "org.*").out()).contains("Self 1 ");
  }

  @Test
  void whyRefusesANameThatTwoFilesHave() throws IOException {
    project.record(run.add(1, "a.Same.f:1").add(1, "b.Same.f:1"));

    hotline("why", "Same.java:1").assertFailed(1, "a/Same.java, b/Same.java");
  }
}
