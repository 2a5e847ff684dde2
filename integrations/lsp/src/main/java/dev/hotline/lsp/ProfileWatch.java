package dev.hotline.lsp;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.hotline.api.FileFigures;
import dev.hotline.api.Query;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.lsp4j.MessageType;

/**
 * Loads the chosen profile on a thread of its own, and again whenever it changes. It polls, since
 * no watcher sees all file systems, and not every editor has one.
 */
final class ProfileWatch implements AutoCloseable {
  private static final long POLL_MILLIS = 200;
  // A recording's file has no samples at first, and a copy is damaged until it is whole.
  private static final long SETTLED_MILLIS = 5_000;
  // The program that is being recorded needs the processors more.
  private static final int REST_PER_LOAD = 5;
  private static final long STILL_GROWING_NANOS = SECONDS.toNanos(2);

  private final List<Path> roots;
  private final Supplier<Query> queries;
  private final Shelf shelf;
  private final Messenger messenger;
  private final NewestProfile newest;
  private final ScheduledExecutorService thread =
      Executors.newSingleThreadScheduledExecutor(ProfileWatch::daemon);
  private volatile ProfileChoice choice;
  // What a command has chosen. It outranks the setting, in any profile that has it.
  private volatile Optional<String> switchedTo = Optional.empty();
  private Optional<Inputs> seen = Optional.empty();
  private Optional<Inputs> tried = Optional.empty();
  private Optional<String> failure = Optional.empty();
  private String told = "";
  private long seenAt;
  private long restUntil;

  /** What a load reads, with what shows that a file has changed. */
  private record Inputs(
      ProfileChoice choice, Optional<String> switchedTo, List<Path> profiles, List<Stamp> stamps) {
    boolean hasNamesOf(Inputs other) {
      return choice.equals(other.choice)
          && switchedTo.equals(other.switchedTo)
          && profiles.equals(other.profiles);
    }

    boolean isSettled() {
      long now = System.currentTimeMillis();
      return stamps.stream().allMatch(it -> Math.abs(now - it.modified()) > SETTLED_MILLIS);
    }
  }

  private record Stamp(File file, long modified, long length) {}

  ProfileWatch(
      List<Path> roots,
      Supplier<Query> queries,
      ProfileChoice choice,
      Shelf shelf,
      Messenger messenger) {
    this.roots = roots;
    this.queries = queries;
    this.choice = choice;
    this.shelf = shelf;
    this.messenger = messenger;
    this.newest = new NewestProfile(roots);
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "profile watch");
    thread.setDaemon(true);
    return thread;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A poll reports its own failures.
  void start(Runnable afterFirstPoll) {
    thread.execute(this::poll);
    thread.execute(afterFirstPoll);
    thread.scheduleWithFixedDelay(this::poll, POLL_MILLIS, POLL_MILLIS, MILLISECONDS);
  }

  void choose(ProfileChoice other) {
    if (!other.event().equals(choice.event())) {
      switchedTo = Optional.empty();
    }
    choice = other;
  }

  /** Shows one of the profile's events, or with none the one after that which is shown. */
  void switchEvent(Optional<String> asked) {
    Optional<FileFigures> figures = shelf.figures();
    List<String> all = figures.map(FileFigures::events).orElse(List.of());
    if (all.size() < 2 && asked.filter(all::contains).isEmpty()) {
      messenger.tell(MessageType.Info, "there is no other event to show; record with --event all");
    } else if (asked.isEmpty()) {
      String shown = switchedTo.filter(all::contains).orElse(figures.orElseThrow().event());
      switchedTo = Optional.of(all.get((all.indexOf(shown) + 1) % all.size()));
    } else if (all.contains(asked.get())) {
      switchedTo = asked;
    } else {
      messenger.tell(
          MessageType.Warning,
          "the profile has no such event; choose from " + String.join(", ", all));
    }
  }

  private void poll() {
    Inputs inputs = inputsOf(choice);
    long now = System.nanoTime();
    if (!seen.equals(Optional.of(inputs))) {
      seen = Optional.of(inputs);
      seenAt = now;
    }
    boolean isOther = tried.filter(inputs::hasNamesOf).isEmpty();
    if (isOther
        || (!tried.equals(seen) && (now - restUntil >= 0 || now - seenAt > STILL_GROWING_NANOS))) {
      tried = seen;
      failure =
          isOther ? messenger.during("Reading the profile", () -> load(inputs)) : load(inputs);
      restUntil = now + (1 + REST_PER_LOAD) * (System.nanoTime() - now);
    }
    if (failure.isPresent() && tried.equals(seen) && inputs.isSettled()) {
      giveUp(failure.get(), inputs);
      failure = Optional.empty();
    }
  }

  private void giveUp(String why, Inputs inputs) {
    if (shelf.figures().isPresent()) {
      show(Optional.empty());
    }
    if (!why.equals(told) && !thread.isShutdown()) {
      messenger.tell(inputs.profiles().isEmpty() ? MessageType.Info : MessageType.Warning, why);
    }
    told = why;
  }

  private Inputs inputsOf(ProfileChoice chosen) {
    List<Path> profiles =
        chosen.profiles().isEmpty() ? newest.find().stream().toList() : resolve(chosen.profiles());
    return new Inputs(
        chosen,
        switchedTo,
        profiles,
        Stream.concat(profiles.stream(), resolve(chosen.before()).stream())
            .map(Path::toFile)
            .flatMap(file -> Stream.concat(Stream.of(file), childrenOf(file)))
            .map(file -> new Stamp(file, file.lastModified(), file.length()))
            .toList());
  }

  private static Stream<File> childrenOf(File file) {
    File[] children = file.listFiles();
    return children == null ? Stream.empty() : Stream.of(children).sorted();
  }

  private List<Path> resolve(List<String> names) {
    return names.stream().map(name -> Uris.fileAt(roots.get(0), name)).toList();
  }

  /** Returns why it failed, if it did. */
  private Optional<String> load(Inputs inputs) {
    if (inputs.profiles().isEmpty()) {
      return Optional.of(
          "there is no %s in %s yet; record one with 'hotline run -- COMMAND'"
              .formatted(NewestProfile.NAME, roots.get(0)));
    }
    Path first = inputs.profiles().get(0);
    try {
      Query query =
          queries
              .get()
              .directory(roots.stream().filter(first::startsWith).findFirst().orElse(roots.get(0)));
      inputs.choice().event().ifPresent(query::event);
      inputs.switchedTo().ifPresent(query::eventIfAny);
      show(
          Optional.of(
              FileFigures.load(
                  query, inputs.profiles(), resolve(inputs.choice().before()), shelf.figures())));
      told = "";
      return Optional.empty();
    } catch (IOException | IllegalArgumentException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    } catch (OutOfMemoryError e) {
      return Optional.of("out of memory for " + first + "; start the server with a larger -Xmx");
    } catch (RuntimeException | StackOverflowError e) {
      return Optional.of("a bug in Hotline, on " + first + ": " + e + "; please report it");
    }
  }

  private void show(Optional<FileFigures> figures) {
    shelf.replace(figures);
    messenger.refresh();
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
