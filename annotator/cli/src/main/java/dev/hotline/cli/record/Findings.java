package dev.hotline.cli.record;

import dev.hotline.annotator.profile.Profile;
import dev.hotline.cli.command.Console;
import dev.hotline.cli.launch.Attachment;
import dev.hotline.cli.launch.PendingProfile;
import dev.hotline.cli.launch.TargetJvm;
import dev.hotline.stack.Marks;
import dev.hotline.stack.StackTree;
import dev.hotline.stack.ThreadRole;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What the recording commands make of a recording that has ended. */
final class Findings {
  private Findings() {}

  /** Whether any sample is on a line of the program. The JVM's own start has samples too. */
  static boolean hasLines(Profile profile) {
    return !profile.counted().methods().isEmpty()
        || profile.samples().stream()
            .anyMatch(
                sample ->
                    sample.role() == ThreadRole.PROGRAM
                        && isInProgram(profile.stacks(), sample.stack()));
  }

  private static boolean isInProgram(StackTree stacks, int stack) {
    boolean java = false;
    for (int s = stack; s != StackTree.EMPTY; s = stacks.caller(s)) {
      String className = stacks.frame(s).method().className();
      if (className.startsWith("dev.hotline.agent.") || className.startsWith("sun.instrument.")) {
        return false;
      }
      java |= !className.isEmpty() || Marks.isAlone(Marks.IN_STEP, stacks, stack);
    }
    return java;
  }

  /** The words for a new profile that gives way to an earlier one. */
  static String untouched(PendingProfile pending, Path output) {
    return pending.replacesEarlier() ? " (" + output + " is left as it was)" : "";
  }

  /** Passes on what the agent said, and fails if it never began to record. */
  static void explainEnd(Attachment attachment, TargetJvm target, boolean begun, Console console)
      throws IOException {
    List<String> messages = attachment.messages();
    if (!begun) {
      throw target.refusal(
          messages.isEmpty()
              ? "the recording ended before it began; attach again, with a shorter --delay if any"
              : messages.get(0));
    }
    messages.forEach(console::say);
    if (attachment.hasExited()) {
      console.say("process " + target.pid() + " has exited");
    }
  }
}
