package dev.hotline.annotator.render.html;

import static java.util.Comparator.comparing;

import dev.hotline.annotator.attribution.Disassembler;
import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.profile.Timed;
import dev.hotline.annotator.render.Words;
import dev.hotline.annotator.tally.CodeTally;
import dev.hotline.annotator.tally.CodeTally.CodeCost;
import dev.hotline.annotator.tally.CodeTally.Share;
import dev.hotline.stack.Frame;
import dev.hotline.util.Printable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The machine instructions around the samples of the user's lines, and then of the hottest. */
@SuppressWarnings("ArrayRecordComponent") // They are only written out.
final class CodePart {
  // Each brings up to a dozen neighbours, and they all have to be analysed.
  private static final int MOST_ADDRESSES = 4000;

  // Each is decoded whole, however few of its instructions are shown.
  private static final int MOST_PIECES = 250;

  private final CodeTally tally;
  private final Disassembler disassembler;
  private final Listed listed;
  private final MethodNames names;
  private final FigureTimes times;
  private final Map<List<Place>, Integer> paths = new LinkedHashMap<>();

  /**
   * All the code of the page.
   *
   * @param paths each from a compiled method inwards
   * @param whole whether no sampled instruction is left out
   */
  record Code(List<Piece> pieces, List<List<Place>> paths, boolean whole) {}

  /**
   * One piece of compiled code.
   *
   * @param shares by line
   */
  record Piece(
      String method, String tier, Map<String, Own> shares, List<List<Instruction>> regions) {}

  /** The self that a line has in a piece, and where. */
  record Own(long self, long @Nullable [] times, List<String> addresses) {}

  record Instruction(
      String address,
      String text,
      long self,
      long @Nullable [] times,
      String placement,
      int path) {}

  record Place(String fileName, int file, int line) {}

  CodePart(
      CodeTally tally,
      Disassembler disassembler,
      Listed listed,
      MethodNames names,
      FigureTimes times) {
    this.times = times;
    this.names = names;
    this.tally = tally;
    this.disassembler = disassembler;
    this.listed = listed;
  }

  Code code() {
    IdentityHashMap<CodeCost, List<Share>> chosen = new IdentityHashMap<>();
    int room = MOST_ADDRESSES;
    boolean whole = true;
    List<Share> ownFirst = new ArrayList<>(tally.shares());
    ownFirst.sort(comparing(share -> !listed.isOwn(share.file())));
    for (Share share : ownFirst) {
      if (room <= 0 || (chosen.size() == MOST_PIECES && !chosen.containsKey(share.code()))) {
        whole = false;
        continue;
      }
      room -= share.addresses().size();
      chosen.computeIfAbsent(share.code(), code -> new ArrayList<>()).add(share);
    }
    List<Piece> pieces = new ArrayList<>();
    for (CodeCost code : tally.codes()) {
      List<Share> shares = chosen.get(code);
      if (shares != null) {
        pieces.add(pieceOf(code, shares));
      }
    }
    return new Code(pieces, List.copyOf(paths.keySet()), whole);
  }

  private Piece pieceOf(CodeCost code, List<Share> shares) {
    Set<Long> addresses = new HashSet<>();
    Map<String, Own> selves = new LinkedHashMap<>();
    for (Share share : shares) {
      addresses.addAll(share.addresses());
      selves.put(
          listed.key(share.file(), share.line()),
          new Own(
              share.self(),
              times.of(share.self(), share.times()),
              share.addresses().stream().map(Long::toHexString).toList()));
    }
    Map<List<Frame>, Integer> known = new HashMap<>();
    LongFunction<Timed> timesAt = tally.timesIn(code);
    List<List<Instruction>> regions = new ArrayList<>();
    for (List<Disassembler.Line> region :
        disassembler.regions(code.recording(), code.code(), addresses)) {
      List<Instruction> instructions = new ArrayList<>();
      for (Disassembler.Line line : region) {
        long self = code.byAddress().getOrDefault(line.address(), 0L);
        instructions.add(
            new Instruction(
                Long.toHexString(line.address()),
                Printable.of(Words.instruction(line)),
                self,
                times.of(self, timesAt.apply(line.address())),
                line.placement().name().toLowerCase(Locale.ROOT),
                known.computeIfAbsent(line.path(), frames -> pathOf(frames, code))));
      }
      regions.add(instructions);
    }
    String method = names.of(code.code().method());
    return new Piece(method, code.tier().name(), selves, regions);
  }

  private int pathOf(List<Frame> frames, CodeCost code) {
    List<Place> path =
        frames.stream()
            .flatMap(frame -> tally.sitesOf(frame, code).stream())
            .map(this::placeOf)
            .toList();
    return paths.computeIfAbsent(path, added -> paths.size());
  }

  private Place placeOf(Site site) {
    String name = Printable.of(site.file().versioned(site.file().name()));
    return new Place(name, listed.idOf(site.file()), site.line());
  }
}
