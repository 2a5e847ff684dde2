package dev.hotline.cli.view;

import dev.hotline.api.Analysis;
import dev.hotline.api.Warning;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.cli.Options;

public final class WhyCommand implements Command {
  private static final Pattern LINE = Pattern.compile("(?s)(.+):(\\d{1,9})");

  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "why",
        "FILE:LINE [PROFILE...]",
        "Explain one line: its causes, callers, callees and instructions.",
        "why OrderService.java:65");
  }

  @Override
  public Options options() {
    return ViewOptions.addTo(new Options());
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    List<String> operands = arguments.operands();
    Matcher line = LINE.matcher(operands.isEmpty() ? "" : operands.get(0));
    if (!line.matches()) {
      throw new UsageException("why needs a line first, as in OrderService.java:65");
    }
    try (Analysis analysis =
        Analysis.open(
            ViewOptions.queryOf(arguments, console),
            ViewOptions.profilesOf(operands.subList(1, operands.size())))) {
      List<Warning> warnings = new ArrayList<>();
      console.print(
          out ->
              warnings.addAll(
                  analysis.explain(line.group(1), Integer.parseInt(line.group(2)), out)));
      console.warn(warnings, arguments);
    }
    return SUCCESS;
  }
}
