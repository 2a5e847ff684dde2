package dev.hotline.cli.view;

import static dev.hotline.cli.command.Arguments.option;

import dev.hotline.api.Query;
import dev.hotline.api.Report;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.Optional;
import org.apache.commons.cli.Options;

public final class AnnotateCommand implements Command {
  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "annotate",
        "[PROFILE...]",
        "Print the source with a count and a percentage beside each line.",
        "annotate --source -t 1 -o annotated/");
  }

  @Override
  public Options options() {
    return ViewOptions.addTo(
        new Options()
            .addOption(option("s", "source", "", "annotated source (the default)"))
            .addOption(option("a", "assembly", "", "hot machine code; with -s, between its lines"))
            .addOption(option("", "inclusive", "", "a second pair of columns, with the total"))
            .addOption(option("", "inlining", "", "under each hot call, what the JIT made of it"))
            .addOption(option("o", "output-dir", "DIR", "a file for each source, under DIR"))
            .addOption(option("", "html", "FILE", "one page with all views, which works offline"))
            .addOption(option("", "encoding", "NAME", "the sources' charset for --html (UTF-8)")));
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    Query query = ViewOptions.queryOf(arguments, console);
    Optional<String> page = arguments.value("html");
    if (page.isPresent()) {
      checkPage(page.get(), arguments, console);
      query.encoding(charsetOf(arguments.value("encoding").orElse("UTF-8")));
      ViewOptions.show(query, ViewOptions.reportOf("html", arguments), page, arguments, console);
      console.say("wrote " + page.get() + "; open it in a browser");
      return SUCCESS;
    }
    checkListing(arguments);
    Optional<String> directory = arguments.value("output-dir");
    Report report =
        ViewOptions.reportOf(arguments.has("assembly") ? "assembly" : "source", arguments);
    int files = ViewOptions.show(query, report, directory, arguments, console);
    if (files > 0) {
      console.say(
          "wrote "
              + files
              + (files == 1 ? " file" : " files")
              + " under "
              + directory.orElseThrow());
    }
    return SUCCESS;
  }

  private static void checkListing(Arguments arguments) throws UsageException {
    if (arguments.has("encoding")) {
      throw new UsageException(
          "--encoding goes with --html; leave it out, since a listing keeps the source's bytes");
    } else if (arguments.has("assembly")
        && (arguments.has("output-dir") || arguments.has("inclusive"))) {
      throw new UsageException(
          "--assembly goes with neither -o nor --inclusive; redirect stdout to keep it");
    } else if (arguments.has("assembly") && arguments.has("inlining")) {
      throw new UsageException("--inlining goes with --source alone; --assembly has inline paths");
    }
  }

  private static void checkPage(String name, Arguments arguments, Console console)
      throws UsageException {
    if (arguments.has("output-dir")) {
      throw new UsageException("--html writes one file, and does not go with -o; leave one out");
    } else if (Files.isDirectory(console.workingDirectory().resolve(name))) {
      throw new UsageException(
          "--html '" + name + "' is a directory; name a file, such as report.html");
    }
  }

  private static Charset charsetOf(String name) throws UsageException {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new UsageException(
          "unknown --encoding '" + name + "'; use a charset such as UTF-8 or windows-1252");
    }
  }
}
