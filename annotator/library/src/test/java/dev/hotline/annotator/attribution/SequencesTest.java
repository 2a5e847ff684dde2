package dev.hotline.annotator.attribution;

import static dev.hotline.annotator.attribution.Listing.assertOn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.attribution.Disassembler.Line;
import dev.hotline.annotator.profile.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lines of the JVM's own sequences: frames, allocations, barriers, locks and intrinsics. */
class SequencesTest {
  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2", "17-c1", "25-c1"})
  void thePrologueHasTheFirstLineAndTheEpilogueThatOfTheReturn(String compiler) {
    Listing code = Listing.of(compiler, "Misses");
    Line exit = code.matching("ret").get(0);

    assertOn(code.all().subList(0, 3), "Misses", "next = cycle");
    assertOn(List.of(code.from(exit, -4), code.from(exit, -3), exit), "Misses", "return p");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void theTestForFreeMemoryIsTheAllocations(String compiler) {
    Listing code = Listing.of(compiler, "Allocations");
    Line branch = code.matching("jae").get(0);

    assertOn(List.of(code.from(branch, -1), branch), "Allocations", "new long[6]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void theFillingOfAnObjectIsItsAllocations(String compiler) {
    Specimen specimen = SpecimenText.read(compiler, "Allocations");
    Listing recorded = Listing.of(specimen);
    String filling = "prefetch|mov .word ptr \\[rax|mov \\[rax\\+\\w+],r12";
    assertOn(recorded.matching(filling), "Allocations", "new long[6]");

    // The last store has a record only where C2 merged it with the initializing ones.
    for (Line store : recorded.matching(filling)) {
      specimen.records.remove((int) (recorded.from(store, 1).address() - specimen.address));
    }
    assertOn(Listing.of(specimen).matching(filling), "Allocations", "new long[6]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void whatAnIntrinsicAllocatesIsItsCalls(String compiler) {
    Specimen specimen = SpecimenText.read(compiler, "Clones");
    Listing code = Listing.of(specimen);
    List<Line> prefetches = code.matching("prefetch");
    int begins = (int) (code.from(prefetches.get(0), -4).address() - specimen.address);
    int ends =
        (int) (code.from(prefetches.get(prefetches.size() - 1), 2).address() - specimen.address);
    // The JVM's next record is of another line, as where the scheduler has mixed them.
    specimen.records.subMap(begins, ends).clear();
    int store = Shapes.line("Clones", "kept = made");
    specimen.records.put(
        ends,
        specimen.records.values().stream()
            .filter(frames -> frames.get(0).line() == store)
            .findFirst()
            .orElseThrow());

    assertOn(Listing.of(specimen).matching("prefetch"), "Clones", "model.clone()");
  }

  @Test
  void aStoreThatIsOneNodeWithItsBarriersSharesItsLineWithThem() {
    Listing code = Listing.of("25-c2", "Allocations");
    Line marking = code.matching("cmp byte ptr \\[r15").get(0);

    assertOn(
        code.all().subList(code.all().indexOf(marking), code.all().indexOf(marking) + 4),
        "Allocations",
        "KEPT[i] = made");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void theCardMarkAndItsFenceAreTheStores(String compiler) {
    String barrier = "shr |lock add|cmp byte ptr";

    assertOn(Listing.of(compiler, "Allocations").matching(barrier), "Allocations", "KEPT[i] = ");
    assertOn(
        Listing.of(compiler, "ReferenceStores").matching(barrier), "ReferenceStores", "from.next");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void aBarrierFollowsAStoreThatHasNoRecord(String compiler) {
    Specimen specimen = SpecimenText.read(compiler, "ReferenceStores");
    int store = Shapes.line("ReferenceStores", "from.next");
    List<Line> checks = Listing.of(specimen).matching("call");
    // As after a leak, only the calls keep theirs.
    specimen
        .records
        .entrySet()
        .removeIf(
            record ->
                record.getValue().get(0).line() == store
                    && checks.stream()
                        .noneMatch(
                            call -> call.address() + 5 == specimen.address + record.getKey()));

    assertOn(Listing.of(specimen).matching("shr "), "ReferenceStores", "from.next");
  }

  /** Where the branches meet, the merge takes the record of the one that falls into it. */
  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void eachFenceGoesToTheStoreOfItsField(String compiler) {
    Listing code = Listing.of(compiler, "Fences");
    // Static fields lie in the order of their declarations, so their offsets sort the same way.
    Map<String, List<Line>> byField = new TreeMap<>();
    for (Line fence : code.matching("lock add")) {
      String store = code.from(fence, -1).text();
      byField
          .computeIfAbsent(store.replaceFirst(".*\\+(0x\\w+)].*", "$1"), at -> new ArrayList<>())
          .add(fence);
    }
    List<List<Line>> fences = List.copyOf(byField.values());

    assertThat(fences).hasSize(3);
    assertOn(fences.get(0), "Fences", "first = x");
    assertOn(fences.get(1), "Fences", "second = x");
    assertOn(fences.get(2), "Fences", "third = i");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void leavingAMonitorStaysOnTheLinesOfItsBlock(String compiler) {
    Listing code = Listing.of(compiler, "Monitors");
    List<Line> leaving = new ArrayList<>();
    for (Line start : code.matching("lea rax,\\[rsp")) {
      for (Line at = start; !Listing.is(at, "lock cmpxchg"); at = code.from(at, 1)) {
        leaving.add(code.from(at, 1));
      }
    }

    assertThat(leaving)
        .map(Listing::lineOf)
        .isSubsetOf(Shapes.line("Monitors", "synchronized"), Shapes.line("Monitors", "// left"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2", "17-c1", "25-c1"})
  void theLockOfAnInlinedMethodIsThatMethods(String compiler) {
    assertOn(Listing.of(compiler, "Accounts").matching("lock cmpxchg"), "Accounts", "synchronized");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void anIntrinsicsLoopIsItsCalls(String compiler) {
    Listing code = Listing.of(compiler, "Comparisons");

    assertOn(code.matching("vptest|add rcx,0x20|vpxor"), "Comparisons", "Arrays.equals");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void aStubsCallAndItsArgumentsGoToTheIntrinsic(String compiler) {
    Listing code = Listing.of(compiler, "Copies");
    List<Line> copies = code.all().stream().filter(l -> l.callee().contains("arraycopy")).toList();

    assertOn(copies, "Copies", "System.arraycopy");
    assertOn(code.matching("lea rdi,\\[.*\\*4"), "Copies", "System.arraycopy");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void aStubsCallHasTheLineOfTheShortCopyBesideIt(String compiler) {
    List<Integer> lines =
        Listing.of(compiler, "MaskedCopies").all().stream()
            .filter(line -> line.callee().contains("arraycopy"))
            .map(Listing::lineOf)
            .toList();

    assertThat(lines).filteredOn(n -> n == Shapes.line("MaskedCopies", "cost 2")).hasSize(2);
    assertThat(lines).containsOnlyOnce(Shapes.line("MaskedCopies", "cost 1"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void aRowOfCallsGoesByOrderWhereBoxingHasTakenTheRecords(String compiler) {
    List<Line> copies =
        Listing.of(compiler, "BoxedCopies").all().stream()
            .filter(line -> line.callee().contains("disjoint_arraycopy"))
            .toList();

    assertThat(copies).hasSizeGreaterThan(3);
    for (int first = 0; first < copies.size(); first += 3) {
      assertOn(copies.subList(first, first + 2), "BoxedCopies", "twice");
      assertOn(copies.subList(first + 2, first + 3), "BoxedCopies", "once");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void idiomsKeepADivisionsTestForOverflowWithIt(String compiler) {
    Listing code = Listing.of(compiler, "Divides");

    for (Line division : code.matching("idiv")) {
      assertThat(code.from(division, -6).text()).startsWith("cmp");
      for (int back = 1; back <= 6; back++) {
        assertThat(code.from(division, -back).path()).isEqualTo(division.path());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2"})
  void idiomsKeepAConversionsTestForOverflowWithIt(String compiler) {
    Listing code = Listing.of(compiler, "Exponentials");
    Line conversion = code.matching("vcvttsd2si").get(0);

    assertOn(
        List.of(code.from(conversion, 1), code.from(conversion, 2)), "Exponentials", "(long) x");
  }

  @Test
  void aBarriersLoadFromTheThreadDoesNotLeadToAnotherLoopsStore() {
    Specimen specimen = SpecimenText.read("17-c2", "SiblingStores");
    Listing recorded = Listing.of(specimen);
    List<Line> fences = recorded.matching("lock add");
    Line load = recorded.from(fences.get(1), -1);
    assertThat(load.text()).contains(",[r15");
    specimen.records.put((int) (fences.get(1).address() - specimen.address), fences.get(0).path());

    Listing code = Listing.of(specimen);
    Line fence = code.matching("lock add").get(1);
    assertOn(List.of(code.from(fence, -2), code.from(fence, -1), fence), "SiblingStores", "second");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c1-counting", "25-c1-counting"})
  void c1sCountingGoesToTheBranchThatItCounts(String compiler) {
    Listing code = Listing.of(compiler, "Guesses");
    List<Line> counting = code.matching("lea \\w+,\\[\\w+\\+1]");

    assertOn(counting.subList(0, 1), "Guesses", "i < STEPS");
    assertOn(counting.subList(1, 2), "Guesses", "x == -5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"17-c2", "25-c2", "17-c1", "25-c1"})
  void aPollHasTheRecordAtItsStart(String compiler) {
    Specimen specimen = SpecimenText.read(compiler, "Divides");
    Listing recorded = Listing.of(specimen);
    String poll = "test \\[\\w+],eax";
    for (Line each : recorded.matching(poll)) {
      specimen.records.remove((int) (recorded.from(each, 1).address() - specimen.address));
    }

    List<Line> polls = Listing.of(specimen).matching(poll);
    assertOn(polls, "Divides", "i < STEPS");
    assertThat(polls).allMatch(each -> each.placement() == Placement.EXACT);
  }
}
