package dev.hotline.annotator.render.export;

import com.google.protobuf.CodedOutputStream;
import dev.hotline.annotator.profile.PprofNotes;
import dev.hotline.annotator.profile.SourceFile;
import dev.hotline.annotator.profile.Unit;
import dev.hotline.annotator.render.DiagnosticText;
import dev.hotline.annotator.render.Header;
import dev.hotline.annotator.source.Source;
import dev.hotline.annotator.source.SourceFinder;
import dev.hotline.annotator.tally.ChargedStacks;
import dev.hotline.annotator.tally.ChargedStacks.Row;
import dev.hotline.annotator.tally.Overview;
import dev.hotline.format.Event;
import dev.hotline.stack.StackTree;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;

/** A profile as pprof's {@code profile.proto}, gzipped. The constants are its field numbers. */
public final class PprofExport {
  private static final int SAMPLE_TYPE = 1;
  private static final int SAMPLE = 2;
  private static final int TIME_NANOS = 9;
  private static final int DURATION_NANOS = 10;
  private static final int PERIOD_TYPE = 11;
  private static final int PERIOD = 12;
  private static final int COMMENT = 13;
  private static final int DEFAULT_SAMPLE_TYPE = 14;
  private static final int LOCATIONS_OF_SAMPLE = 1;
  private static final int VALUES_OF_SAMPLE = 2;
  private static final int LABEL_OF_SAMPLE = 3;

  private final ChargedStacks tally;
  private final Overview overview;
  private final PprofTables tables;

  // A hardware event from a foreign recording has a count of samples and no time.
  private final boolean hasAmounts;

  /** A source on disk is named as pprof finds it from the working directory. */
  public PprofExport(ChargedStacks tally, SourceFinder sources, Path workingDirectory) {
    this.tally = tally;
    this.overview = tally.overview();
    this.tables = new PprofTables(tally, file -> pathOf(file, sources, workingDirectory));
    this.hasAmounts =
        overview.unit() != Unit.SAMPLES || tally.rows().stream().anyMatch(row -> row.nanos() > 0);
  }

  private static String pathOf(SourceFile file, SourceFinder sources, Path workingDirectory) {
    return sources
        .find(file)
        .flatMap(Source::file)
        .map(path -> path.toAbsolutePath().normalize())
        .map(path -> path.startsWith(workingDirectory) ? workingDirectory.relativize(path) : path)
        .map(path -> path.toString().replace(File.separatorChar, '/'))
        .orElse(file.path());
  }

  public void write(OutputStream stream) throws IOException {
    GZIPOutputStream gzip = new GZIPOutputStream(stream);
    CodedOutputStream out = CodedOutputStream.newInstance(gzip);
    writeTypes(out);
    for (Row row : tally.rows()) {
      sampleOf(row).writeAs(SAMPLE, out);
    }
    writeFacts(out);
    tables.write(out);
    out.flush();
    gzip.finish();
  }

  /** The names are those that Go's and other profilers use, which services know. */
  private void writeTypes(CodedOutputStream out) throws IOException {
    Event event = overview.event();
    String amount =
        switch (event) {
          case CPU -> "cpu";
          case WALL -> "wall";
          case ALLOC -> "alloc_space";
          case LIVE -> "inuse_space";
          case LOCK -> "delay";
        };
    String unit = event.isInBytes() ? "bytes" : "nanoseconds";
    typeOf("samples", "count").writeAs(SAMPLE_TYPE, out);
    if (hasAmounts) {
      typeOf(amount, unit).writeAs(SAMPLE_TYPE, out);
      typeOf(event.isInBytes() ? "space" : amount, unit).writeAs(PERIOD_TYPE, out);
      out.writeInt64(PERIOD, overview.period());
    } else {
      typeOf(amount, "count").writeAs(PERIOD_TYPE, out);
    }
    // So that pprof opens on the figures of our own reports.
    out.writeInt64(
        DEFAULT_SAMPLE_TYPE, tables.string(overview.unit() == Unit.SAMPLES ? "samples" : amount));
  }

  private Message typeOf(String type, String unit) {
    return Message.of(tables.string(type), tables.string(unit));
  }

  private Message sampleOf(Row row) {
    boolean onLine = row.stack() != StackTree.EMPTY;
    long[] locations =
        onLine
            ? tables.locationsOf(row.stack())
            : new long[] {tables.locationNamed("[" + row.beyond() + "]")};
    long samples = overview.unit() == Unit.SAMPLES ? row.weight() : row.count();
    long amount = overview.unit() == Unit.SAMPLES ? row.nanos() : row.weight();
    return out -> {
      Message.packed(locations).writeAs(LOCATIONS_OF_SAMPLE, out);
      (hasAmounts ? Message.packed(samples, amount) : Message.packed(samples))
          .writeAs(VALUES_OF_SAMPLE, out);
      if (onLine && !row.beyond().isEmpty()) {
        Message.of(tables.string(PprofNotes.CALLEE), tables.string(row.beyond()))
            .writeAs(LABEL_OF_SAMPLE, out);
      }
      for (long address : tables.addressesOf(row.waitStack(), row.stack())) {
        Message.of(tables.string(PprofNotes.WAITS_IN), 0, address).writeAs(LABEL_OF_SAMPLE, out);
      }
    };
  }

  private void writeFacts(CodedOutputStream out) throws IOException {
    out.writeInt64(TIME_NANOS, overview.startMillis().orElse(0) * 1_000_000);
    out.writeInt64(DURATION_NANOS, overview.elapsedNanos());
    out.writeInt64(COMMENT, tables.string(PprofNotes.SIGNATURE));
    for (String line : Header.lines(overview)) {
      out.writeInt64(COMMENT, tables.string(line));
    }
    for (String warning : DiagnosticText.lines(overview.diagnostics())) {
      out.writeInt64(COMMENT, tables.string("Warning: " + warning));
    }
  }
}
