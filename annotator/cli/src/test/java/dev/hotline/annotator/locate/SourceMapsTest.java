package dev.hotline.annotator.locate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.fixture.Recorded;
import dev.hotline.cli.fixture.InWorkspace;
import dev.hotline.cli.fixture.Outcome;
import dev.hotline.format.ClassInfo;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SourceMapsTest extends InWorkspace {
  @Test
  void servletsLinesAreThoseOfItsPages() throws IOException {
    String smap =
        """
        SMAP
        index_jsp.java
        JSP
        *S JSP
        *F
        + 0 index.jsp
        index.jsp
        + 1 rows.jspf
        WEB-INF/v1.2/rows.jspf
        *L
        1,3:116,2
        4:122,0
        2#1:130,5
        *E
        """;
    String servlet = "org.apache.jsp.index_jsp";
    project.write("src/main/webapp/index.jsp", "<html>\n\n<%= total() %>\n");
    project.write("src/main/webapp/admin/index.jsp", "\n\nwrong\n");
    project.write("src/main/webapp/WEB-INF/v1.2/rows.jspf", "<tr>\n<%= row() %>\n");
    project.write("src/main/webapp/WEB-INF/v1.1/rows.jspf", "\nwrong\n");
    project.record(
        new Recorded()
            .block(new ClassInfo(servlet, "index_jsp.java", smap, "", 1, Set.of()))
            .add(1, servlet + "._jspService:90")
            .add(20, servlet + "._jspService:118")
            .add(300, servlet + "._jspService:121")
            .add(4_000, servlet + "._jspService:134"));

    assertThat(jsonReport().selves())
        .isEqualTo(
            Map.of(
                "org/apache/jsp/index_jsp.java:90", 1L,
                "index.jsp:2", 20L,
                "index.jsp:3", 300L,
                "WEB-INF/v1.2/rows.jspf:2", 4_000L));
    Outcome listing = hotline("annotate");
    assertThat(listing.out())
        .containsPattern("300 .*:<%= total")
        .containsPattern("4000 .*:<%= row")
        .doesNotContain("wrong");
    assertThat(listing.err()).doesNotContain("stale", "could be");
  }

  @Test
  void mergedCodeIsInItsMixin() throws IOException {
    String smap =
        """
        SMAP
        World.java
        Mixin
        *S Mixin
        *F
        + 1 World.java
        game/World.java
        + 2 Rain.java
        mod/mixin/Rain.java
        *L
        1#1,500:1
        1#2,10:501
        *E
        """;
    project.write("src/mod/mixin/Rain.java", "package mod.mixin;\nvoid fall() {\n  drip();\n}\n");
    project.record(
        new Recorded()
            .block(new ClassInfo("game.World", "World.java", smap, "", 1, Set.of()))
            .add(100, "game.World.tick:40")
            .add(900, "game.World.tick:41", "game.World.handler$zza000$fall:503"));

    assertThat(jsonReport().selves())
        .isEqualTo(Map.of("game/World.java:40", 100L, "mod/mixin/Rain.java:3", 900L));
    assertThat(hotline("annotate").out()).contains("900 90.0000 :  drip();");
  }

  @Test
  void continuationWithNoLinesGoesToItsCaller() throws IOException {
    project.record(
        new Recorded()
            .type("app.StartKt$load$1", "Start.kt", "")
            .add(900, "app.Loop.resume:7", "app.StartKt$load$1.invokeSuspend"));

    assertThat(jsonReport().selves()).isEqualTo(Map.of("app/Loop.java:7", 900L));
  }
}
