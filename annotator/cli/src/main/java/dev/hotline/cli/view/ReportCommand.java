package dev.hotline.cli.view;

import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.pin.Forcing;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.render.json.ForcedJson;
import dev.hotline.annotator.render.json.InliningJson;
import dev.hotline.annotator.render.json.JsonReport;
import dev.hotline.annotator.render.text.ForcedText;
import dev.hotline.annotator.render.text.InliningReport;
import dev.hotline.annotator.render.text.LinkedLines;
import dev.hotline.annotator.render.text.TextReport;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.Tally;
import dev.hotline.annotator.tally.View;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import org.apache.commons.cli.Options;

public final class ReportCommand implements Command {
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
            .addOption(Arguments.option("", "format", "NAME", String.join(", ", FORMATS)))
            .addOption(
                Arguments.option(
                    "", "inlining", "", "the calls that the JIT did not inline, and why")));
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    String format = arguments.choice("format", FORMATS);
    if (arguments.has("inlining") && !List.of("text", "json").contains(format)) {
      throw new UsageException("--inlining has no " + format + " format; use text or json");
    }
    ViewOptions options = new ViewOptions(arguments, console);
    Profile profile = arguments.has("inlining") ? options.load() : options.loadLines();
    try (SourceFinder sources = options.sources(profile)) {
      View view = options.view(sources);
      Tally tally = Tally.of(profile, view);
      Optional<Inlining> inlining =
          arguments.has("inlining") ? Optional.of(Inlining.of(profile, view)) : Optional.empty();
      Forcing forcing = Forcing.of(profile);
      LinkedLines links = new LinkedLines(tally, sources, TextReport.REPORT_LINES);
      console.print(
          switch (format) {
            case "json" -> out -> writeJson(tally, inlining, forcing, out);
            case "quickfix" -> links::writeQuickfix;
            case "stack" -> links::writeStack;
            default -> out -> writeText(tally, inlining, forcing, sources, out);
          });
      console.warn(forcing.warnings());
      console.warn(tally.overview().warnings());
      console.warn(sources.warnings());
    }
    return SUCCESS;
  }

  private static void writeText(
      Tally tally, Optional<Inlining> inlining, Forcing forcing, SourceFinder sources, Writer out)
      throws IOException {
    if (inlining.isPresent()) {
      new InliningReport(tally, inlining.get(), sources).write(out);
    } else {
      new TextReport(tally, sources).write(out);
    }
    new ForcedText(forcing).write(out);
  }

  private static void writeJson(
      Tally tally, Optional<Inlining> inlining, Forcing forcing, Writer out) throws IOException {
    JsonReport.write(
        tally,
        json -> {
          if (inlining.isPresent()) {
            InliningJson.write(tally, inlining.get(), json);
          }
          ForcedJson.write(forcing, json);
        },
        out);
  }
}
