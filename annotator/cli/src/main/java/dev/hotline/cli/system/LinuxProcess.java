package dev.hotline.cli.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.stream.Stream;

/** A process as {@code /proc} shows it. What cannot be read, or has gone, comes out empty. */
record LinuxProcess(long pid) {
  private static final long SIGQUIT_BIT = 1L << 2;

  static LinuxProcess self() {
    return new LinuxProcess(ProcessHandle.current().pid());
  }

  private Path file(String name) {
    return Path.of("/proc", Long.toString(pid), name);
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      return "";
    }
  }

  /** The words of a line of its status. */
  private List<String> status(String key) {
    return read(file("status"))
        .lines()
        .filter(line -> line.startsWith(key + ":"))
        .flatMap(line -> Stream.of(line.substring(key.length() + 1).strip().split("\\s+")))
        .toList();
  }

  private String status(String key, int word) {
    List<String> words = status(key);
    return word < words.size() ? words.get(word) : "";
  }

  boolean isAlive() {
    return !List.of("", "Z", "X").contains(status("State", 0));
  }

  boolean isStopped() {
    return status("State", 0).equalsIgnoreCase("T");
  }

  /** The id of the process, which differs from {@link #pid} where that is a thread's. */
  String owningPid() {
    return status("Tgid", 0);
  }

  /** Its id in its own PID namespace. */
  String innerPid() {
    List<String> ids = status("NSpid");
    return ids.isEmpty() ? Long.toString(pid) : ids.get(ids.size() - 1);
  }

  String name() {
    return status("Name", 0);
  }

  /** The effective user id, like {@link #gid} the group's. */
  String uid() {
    return status("Uid", 1);
  }

  String gid() {
    return status("Gid", 1);
  }

  /** Whether the Ctrl-C of its terminal goes to its group. */
  boolean isInForeground() {
    String stat = read(file("stat"));
    // After the name come the state, parent, group, session, terminal and the terminal's group.
    String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ");
    return fields.length > 5 && fields[2].equals(fields[5]);
  }

  boolean catchesQuit() {
    String caught = status("SigCgt", 0);
    return !caught.isEmpty() && (Long.parseUnsignedLong(caught, 16) & SIGQUIT_BIT) != 0;
  }

  /** Linux keeps 15 characters of a thread's name. */
  boolean hasThread(String name) {
    String[] tasks = file("task").toFile().list();
    return tasks != null
        && Stream.of(tasks).anyMatch(task -> read(file("task/" + task + "/comm")).startsWith(name));
  }

  List<String> commandLine() {
    return List.of(read(file("cmdline")).split("\0"));
  }

  String variable(String name) {
    return Stream.of(read(file("environ")).split("\0"))
        .filter(entry -> entry.startsWith(name + "="))
        .map(entry -> entry.substring(name.length() + 1))
        .findFirst()
        .orElse("");
  }

  /** The paths of the files that it has mapped. There is none if we may not look. */
  List<String> mappedFiles() {
    return read(file("maps"))
        .lines()
        .filter(line -> line.contains("/"))
        .map(line -> line.substring(line.indexOf('/')))
        .distinct()
        .toList();
  }

  /** Our way to an absolute path of its own file system. */
  Path reach(String path) {
    return file("root" + path);
  }

  /** Its {@code /tmp}, where HotSpot puts the attach socket whatever java.io.tmpdir says. */
  Path temporary() throws IOException {
    Path tmp = reach("/tmp");
    // Followed by the system, an absolute link would lead into our own file system.
    return Files.isSymbolicLink(tmp)
        ? reach(Path.of("/").resolve(Files.readSymbolicLink(tmp)).normalize().toString())
        : tmp;
  }

  /** Its user, who need not have a name here. */
  UserPrincipal user() throws IOException {
    return file("").getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(uid());
  }

  String userName() {
    return ProcessHandle.of(pid).flatMap(process -> process.info().user()).orElseGet(this::uid);
  }
}
