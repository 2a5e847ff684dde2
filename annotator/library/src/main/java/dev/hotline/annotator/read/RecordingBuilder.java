package dev.hotline.annotator.read;

import static java.util.stream.Collectors.toSet;

import dev.hotline.annotator.profile.JitHistory;
import dev.hotline.annotator.profile.Recording;
import dev.hotline.annotator.profile.Timeline;
import dev.hotline.format.Block;
import dev.hotline.format.BlockSink;
import dev.hotline.format.ClassBytes;
import dev.hotline.format.ClassInfo;
import dev.hotline.format.CompiledCode;
import dev.hotline.format.Counts;
import dev.hotline.format.JitLog;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import dev.hotline.format.Stubs;
import dev.hotline.format.Sum;
import dev.hotline.format.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers the blocks of one recording, and passes on what all recordings share. */
final class RecordingBuilder implements BlockSink {
  private final ProfileBuilder profile;
  private final int index;
  private final Map<String, List<ClassBytes>> classFiles = new HashMap<>();
  private final Map<Long, CompiledCode> code = new HashMap<>();
  private final Map<Long, String> stubs = new HashMap<>();
  private final List<JitLog> jitLogs = new ArrayList<>();
  private final Map<Long, Integer> firstSlices = new HashMap<>();
  private final Map<String, Set<Long>> classHashes = new HashMap<>();
  private final Timeline.Builder timeline = new Timeline.Builder();
  private final OperationsBuilder operations;
  private Run ofAllEvents = new Run();
  private Run run = new Run();
  private Status status = Status.NONE;
  private long samples;
  private long weight;
  // Since the last status.
  private long recent;
  private long recentKept;
  private double selectedLost;

  RecordingBuilder(ProfileBuilder profile, int index) {
    this.profile = profile;
    this.index = index;
    this.operations = new OperationsBuilder(profile.selection());
  }

  @Override
  public void write(Block block) {
    if (block instanceof Run facts) {
      ofAllEvents = ofAllEvents.with(facts);
      run = ofAllEvents.of(profile.event());
    } else if (block instanceof Status latest) {
      add(latest.of(profile.event()));
    } else {
      add(block instanceof Window window ? window.of(profile.event()) : block);
    }
  }

  private void add(Block block) {
    operations.observe(block);
    if (block instanceof Status latest) {
      // A lost sample has neither a thread nor a time, so it goes by those around it.
      double share =
          recent > 0 ? (double) recentKept / (double) recent : profile.keepsAllAt(status) ? 1 : 0;
      selectedLost += share * (double) (latest.lost() - status.lost());
      recent = 0;
      recentKept = 0;
      status = latest;
    } else if (block instanceof Window window) {
      for (Sum sum : window.sums()) {
        samples += sum.count();
        weight += sum.weight();
        recent += sum.count();
        if (sum.code() != Sum.NONE) {
          firstSlices.merge(sum.code(), sum.slice(), Math::min);
        }
      }
      recentKept += profile.add(index, window, run.has(Fact.EVENTS), timeline);
    } else if (block instanceof CompiledCode compiled) {
      code.put(compiled.id(), compiled);
    } else if (block instanceof Stubs named) {
      stubs.putAll(named.names());
    } else if (block instanceof JitLog log) {
      jitLogs.add(log);
    } else if (block instanceof Counts counts) {
      profile.counts().add(index, counts);
    } else if (block instanceof ClassInfo info) {
      profile.add(info);
      noteVersion(info.name(), info.hash());
    } else if (block instanceof ClassBytes file) {
      List<ClassBytes> versions = classFiles.computeIfAbsent(file.name(), n -> new ArrayList<>());
      long hash = file.hash();
      noteVersion(file.name(), hash);
      ClassBytes shared = profile.share(file, hash);
      if (!versions.contains(shared)) {
        versions.add(shared);
      }
    }
  }

  private void noteVersion(String className, long hash) {
    // A class that was not read may be any version.
    if (hash != 0) {
      classHashes.merge(
          className,
          Set.of(hash),
          (known, one) -> Stream.concat(known.stream(), one.stream()).collect(toSet()));
    }
  }

  OperationsBuilder operations() {
    return operations;
  }

  Run run() {
    return run;
  }

  Status status() {
    return status;
  }

  Recording build() {
    return new Recording(
        run,
        status,
        samples,
        weight,
        Math.max(0, Math.round(selectedLost)),
        classFiles,
        code,
        stubs,
        new JitHistory(jitLogs, firstSlices),
        timeline.build(),
        classHashes,
        operations.build(run, status),
        operations.firstBusySlice(run));
  }
}
