package dev.hotline.cli.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hotline.annotator.diff.RunCosts;
import dev.hotline.annotator.inlining.Inlining;
import dev.hotline.annotator.pin.Directives;
import dev.hotline.annotator.pin.Pins;
import dev.hotline.annotator.pin.Rule;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Repeat;
import dev.hotline.annotator.render.OutputFile;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.tally.View;
import dev.hotline.cli.command.Arguments;
import dev.hotline.cli.command.Command;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.command.UsageException;
import dev.hotline.format.Event;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.apache.commons.cli.Options;

public final class PinCommand implements Command {
  @Override
  public Synopsis synopsis() {
    return new Synopsis(
        "pin",
        "[PROFILE]",
        "Write compiler directives that repeat a run's inlining, for run --pin.",
        "pin -o pins.json");
  }

  @Override
  public Options options() {
    return new Options()
        .addOption(Arguments.option("", "run", "N", "the run to repeat (default: the fastest)"))
        .addOption(Arguments.option("o", "output", "FILE", "the file to write (default stdout)"));
  }

  @Override
  public int run(Arguments arguments, Console console) throws IOException, UsageException {
    Optional<Integer> number = arguments.count("run");
    Profile profile = new ViewOptions(arguments, console).load();
    Inlining inlining = Inlining.of(profile, View.ALL);
    Repeat run = choose(inlining.runs(), number, profile);
    Pins pins = Pins.of(inlining, run, RunCosts.weightOf(run, profile));
    Directives directives = pins.directives();
    for (Pins.Unpinned call : pins.unpinned()) {
      console.say(
          "cannot pin the call of %s at %s: %s"
              .formatted(call.callee().qualifiedName(), Words.line(call.site()), call.why()));
    }
    if (directives.rules().isEmpty()) {
      throw new IOException(
          "run %s has no hot call in compiled code that can be pinned; record a longer run, with --event cpu and --inlining"
              .formatted(run.number()));
    }
    Optional<String> output = arguments.value("output");
    if (output.isPresent()) {
      OutputFile.export(
          console.workingDirectory().resolve(output.get()),
          out -> out.write(directives.text().getBytes(UTF_8)));
    } else {
      console.print(out -> out.write(directives.text()));
    }
    if (!run.cutShort().isEmpty()) {
      console.warn(
          List.of(
              "run %s %s, so it may lack hot calls; pin a run that goes to its end"
                  .formatted(run.number(), run.cutShort())));
    }
    console.warn(profile.warnings());
    console.warn(inlining.notes());
    console.say(
        "pinned %s of %s in %s, from run %s of %s; apply them with: %s run --pin %s -- ..."
            .formatted(
                Words.counted(directives.rules().size(), "decision"),
                pins.tier(),
                Words.counted(
                    directives.rules().stream().map(Rule::roots).distinct().count(), "method"),
                run.number(),
                inlining.runs().size(),
                Words.shellQuoted(console.program()),
                Words.shellQuoted(output.orElse("FILE"))));
    return SUCCESS;
  }

  private static Repeat choose(List<Repeat> runs, Optional<Integer> number, Profile profile)
      throws IOException {
    if (number.isEmpty()) {
      // By the clock, the fastest may be the run that the machine's other work disturbed least.
      ToLongFunction<Repeat> time =
          profile.event() == Event.CPU
              ? run -> RunCosts.weightOf(run, profile)
              : Repeat::elapsedNanos;
      return Repeat.comparable(runs).stream().min(Comparator.comparingLong(time)).orElseThrow();
    }
    return runs.stream()
        .filter(run -> run.number() == number.get())
        .findFirst()
        .orElseThrow(
            () ->
                new IOException(
                    "there is no run %s in a profile of %s; give a --run that it has"
                        .formatted(number.get(), Words.counted(runs.size(), "run"))));
  }
}
