package dev.hotline.cli.record;

import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.launch.TargetJvms;
import dev.hotline.cli.system.TargetJvm;
import dev.hotline.util.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.Options;

public final class PsCommand implements Command {
  private static final String ROW = "%7s  %-10s  %-10s  %s";

  @Override
  public Synopsis synopsis() {
    return new Synopsis("ps", "", "List the JVMs that can be attached to.", "ps");
  }

  @Override
  public Options options() {
    return new Options();
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException {
    List<String> rows = new ArrayList<>(List.of(ROW.formatted("PID", "USER", "JAVA", "NAME")));
    List<String> others = new ArrayList<>();
    for (TargetJvm jvm : TargetJvms.all()) {
      if (jvm.obstacle().isEmpty()) {
        String version = jvm.version().isEmpty() ? "?" : jvm.version();
        rows.add(Printable.of(ROW.formatted(jvm.pid(), jvm.user(), version, jvm.main())));
      } else {
        others.add(Long.toString(jvm.pid()));
      }
    }
    console.print(out -> out.write(String.join("\n", rows) + "\n"));
    if (!others.isEmpty()) {
      console.say(
          "cannot attach to " + String.join(", ", others) + "; 'hotline attach PID' says why");
    }
    return SUCCESS;
  }
}
