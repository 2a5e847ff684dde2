package dev.hotline.annotator.own;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.annotator.render.html.WrittenPage;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Pprofs;
import dev.hotline.format.Event;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class IdleThreadsTest extends InWorkspace {
  private static final String WORKER = "org.apache.tomcat.Worker.run:1";
  private static final String GET_TASK = "org.apache.tomcat.ThreadPoolExecutor.getTask:2";
  private static final String PARK = "java.util.concurrent.locks.LockSupport.park:3";
  private static final String READ = "sun.nio.ch.Net.poll:4";
  private static final String WAITING = "[waiting]";
  private static final String MAIN = "com.acme.App.main:5";
  private static final String ORDERS = "com.acme.Orders.get:6";
  private static final String ROW = "Idle threads: 700 samples, 70.0% of all wall time";

  private final Recorded run = new Recorded().of(Event.WALL, 1);

  private void recordService() throws IOException {
    project.record(
        run.type("com.acme.Orders", "Orders.java", "file:/app/classes/")
            .add(700, WORKER, GET_TASK, PARK, WAITING)
            .add(240, WORKER, ORDERS, READ, WAITING)
            .add(60, WORKER, "org.apache.tomcat.Parser.parse:7"));
  }

  @Test
  void aWaitWithoutOwnCodeIsOutsideThePercentagesButALibraryAtWorkIsNot() throws IOException {
    recordService();

    JsonNode json = jsonReport().json();

    assertThat(json.get("idle").asLong()).isEqualTo(700);
    assertThat(json.get("weight").asLong()).isEqualTo(300);
    assertThat(json.at("/own/0/cause").asText()).isEqualTo("socket");
    assertThat(json.at("/libraries/0/self").asLong()).isEqualTo(60);
    assertThat(jsonReport().err()).doesNotContain("widen");
  }

  @Test
  void everyViewHasTheirRow() throws IOException {
    recordService();
    WrittenPage page = WrittenPage.of(project);

    assertThat(hotline("report").out()).contains(ROW).containsPattern("80.0% .*waits on a socket");
    assertThat(hotline("annotate").out()).contains(ROW);
    assertThat(hotline("diff", "profile.hotline", "profile.hotline").out()).contains(ROW);
    assertThat(hotline("why", "Orders.java:6").out()).contains("80.0%", "Why: waits on a socket");
    assertThat(page.html()).contains(ROW);
    assertThat(page.part("index").at("/timeline/all/0").asLong()).isEqualTo(300);
  }

  @Test
  void aMainThatRestsInAFrameworkIsIdle() throws IOException {
    project.record(
        run.add(500, MAIN, "org.eclipse.jetty.server.Server.join:8", PARK, WAITING)
            .add(400, MAIN, "io.quarkus.runtime.Quarkus.run:9", PARK, WAITING)
            .add(1, WORKER, ORDERS));

    assertThat(jsonReport().selves()).isEqualTo(Map.of("com/acme/Orders.java:6", 1L));
  }

  @Test
  void aMainThatWaitsForItsWorkIsNot() throws IOException {
    project.record(
        run.add(500, MAIN, "java.util.concurrent.CountDownLatch.await:8", PARK, WAITING)
            .add(100, MAIN, "io.netty.util.concurrent.DefaultPromise.sync:9", PARK, WAITING)
            .add(100, MAIN, "org.flywaydb.Flyway.run:9", READ, WAITING));

    assertThat(jsonReport().json().get("idle").asLong()).isZero();
  }

  @Test
  void aClientsMainThatAwaitsEachAnswerIsNot() throws IOException {
    project.record(
        run.add(700, MAIN, "io.netty.util.concurrent.DefaultPromise.sync:9", PARK, WAITING)
            .add(300, MAIN, ORDERS));

    assertThat(jsonReport().json().get("idle").asLong()).isZero();
  }

  @Test
  void aStackWhoseCallersAreLostMayBeTheUsers() throws IOException {
    project.record(run.add(9, "[callers unknown]", WORKER, PARK, WAITING).add(1, MAIN));

    assertThat(jsonReport().json().get("idle").asLong()).isZero();
  }

  @Test
  void withoutOwnCodeOnlyTheWaitsForATaskAreIdle() throws IOException {
    project.record(run.add(700, WORKER, GET_TASK, PARK, WAITING).add(9, WORKER, READ, WAITING));

    assertThat(jsonReport().selves()).isEqualTo(Map.of("org/apache/tomcat/Worker.java:1", 9L));
  }

  @Test
  void idleThreadsThatAreSelectedAloneAreShown() throws IOException {
    project.record(run.add(1, MAIN).on("pool").add(700, WORKER, GET_TASK, PARK, WAITING));

    assertThat(jsonReport("--thread", "pool").json().get("weight").asLong()).isEqualTo(700);
  }

  @Test
  void anotherProfilersPprofHasItsWaitsToldByTheirFrames() throws IOException {
    project.write(
        "wall.pb",
        new Pprofs("wall/count")
            .add(70, "org/apache/tomcat/Worker.run|1", "jdk/internal/misc/Unsafe.park")
            .add(30, "com/acme/App.main|5", "sun/nio/ch/Net.poll")
            .bytes());

    JsonNode json = jsonReport("wall.pb").json();

    assertThat(json.get("idle").asLong()).isEqualTo(70);
    assertThat(json.at("/own/0/cause").asText()).isEqualTo("socket");
  }
}
