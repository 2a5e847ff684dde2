package com.acme;

import java.io.FileWriter;
import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;

/** Tells the test which flags a JVM had. Only a project's own settings name the log. */
final class RunLog {
  private RunLog() {}

  static void note() throws IOException {
    try (Writer log = new FileWriter(System.getProperty("run.log"))) {
      log.write(ManagementFactory.getRuntimeMXBean().getInputArguments().toString());
    }
  }
}
