package dev.hotline.stack;

import java.util.List;

/** Whose work a thread does, as far as its name tells. */
public enum ThreadRole {
  AGENT(ThreadRole.AGENT_PREFIX, "Async-profiler "),
  // Linux keeps 15 characters of a native thread's name.
  JIT("C1 CompilerThre", "C2 CompilerThre", "JVMCI", "Sweeper thread"),
  GC(
      "GC Thread#",
      "G1 ",
      "ParGC Thread",
      "CMS ",
      "ZWorker",
      "ZDriver",
      "ZDirector",
      "ZStat",
      "ZUn",
      "XWorker",
      "XDriver",
      "XDirector",
      "Shenandoah",
      "RuntimeWorker#",
      "StringDedup"),
  JVM("VM Thread", "VM Periodic", "Service Thread", "Monitor Deflati", "JFR ", "Signal Dispatch"),
  PROGRAM;

  /** Begins the name of each of the agent's threads. */
  public static final String AGENT_PREFIX = "hotline-";

  // What HotSpot puts there before the name that it gives to the system.
  private static final String ON_MACOS = "Java: ";

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> prefixes;

  ThreadRole(String... prefixes) {
    this.prefixes = List.of(prefixes);
  }

  public static ThreadRole of(String thread) {
    int start = thread.startsWith(ON_MACOS) ? ON_MACOS.length() : 0;
    for (ThreadRole role : values()) {
      for (String prefix : role.prefixes) {
        if (thread.startsWith(prefix, start)) {
          return role;
        }
      }
    }
    return PROGRAM;
  }
}
