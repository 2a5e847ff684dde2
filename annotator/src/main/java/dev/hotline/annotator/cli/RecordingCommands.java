package dev.hotline.annotator.cli;

import java.util.List;

/** The commands that deal with a running JVM. They head the help. */
final class RecordingCommands {
  static final List<Command> ALL =
      List.of(
          new RunCommand(),
          new AttachCommand(),
          new PsCommand(),
          new TopCommand(),
          new AgentPathCommand());

  private RecordingCommands() {}
}
