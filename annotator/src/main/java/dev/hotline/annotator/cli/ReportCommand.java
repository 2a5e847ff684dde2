package dev.hotline.annotator.cli;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.report.JsonReport;
import dev.hotline.annotator.report.LinkedLines;
import dev.hotline.annotator.report.TextReport;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.Tally;
import java.io.IOException;
import java.util.List;
import org.apache.commons.cli.Options;

final class ReportCommand implements Command {
  private static final List<String> FORMATS = List.of("text", "json", "quickfix", "stack");

  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "report",
        "[PROFILE...]",
        "List the hottest lines, methods and files.",
        "report --charge-to 'com.acme.*' --from 10s");
  }

  @Override
  public Options options() {
    return ViewOptions.addTo(
        new Options()
            .addOption(Arguments.option("", "format", "NAME", String.join(", ", FORMATS))));
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    String format = arguments.choice("format", FORMATS);
    ViewOptions options = new ViewOptions(arguments, console);
    Profile profile = options.load();
    try (SourceFinder sources = options.sources(profile)) {
      Tally tally = Tally.of(profile, options.view(sources));
      LinkedLines links = new LinkedLines(tally, sources, TextReport.REPORT_LINES);
      console.print(
          switch (format) {
            case "json" -> out -> JsonReport.write(tally, out);
            case "quickfix" -> links::writeQuickfix;
            case "stack" -> links::writeStack;
            default -> new TextReport(tally, sources)::write;
          });
      console.warn(tally.overview().warnings());
      console.warn(sources.warnings());
    }
    return SUCCESS;
  }
}
