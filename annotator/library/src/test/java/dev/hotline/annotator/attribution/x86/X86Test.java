package dev.hotline.annotator.attribution.x86;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Steps;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class X86Test {
  private static final X86 X86 = new X86();
  private static final String ADD_TO_R9 = "4c03cd";
  private static final String CALL_AND_RETURN = "e800100000c3";

  private static MachineCode decode(String hex, Map<Long, String> stubs) {
    return X86.decode(HexFormat.of().parseHex(hex), 0x1000, stubs, false).orElseThrow();
  }

  private static List<Op> inputsOf(int index, String hex) {
    Steps steps = new Steps(decode(hex, Map.of()), 12);
    List<Op> makers = new ArrayList<>();
    steps.forEachInput(steps.get(steps.last(index)), maker -> makers.add(steps.get(maker).op()));
    return makers;
  }

  @ParameterizedTest
  @CsvSource({
    "itable stub, CALL",
    "vtable stub, CALL",
    "libmPow, CALL_JVM",
    "UncommonTrapBlob, TRAP"
  })
  void aCallIsKnownByItsStub(String stub, Op op) {
    assertThat(decode(CALL_AND_RETURN, Map.of(0x2005L, stub)).op(0)).isEqualTo(op);
  }

  /** Each ends with a test of memory against eax. */
  @ParameterizedTest
  @CsvSource({
    "4d8b9748030000418502, POLL", // from the thread's page
    "4c8b5610418502, COMPARE", // from an address that was in a field
    "4d8b974803000041854210, COMPARE" // at an offset
  })
  void onlyATestOfTheThreadsPageIsAPoll(String hex, Op op) {
    assertThat(decode(hex, Map.of()).op(1)).isEqualTo(op);
  }

  @Test
  void aCallTakesWhatIsPutIntoItsRegistersJustBefore() {
    assertThat(inputsOf(1, ADD_TO_R9 + CALL_AND_RETURN)).containsExactly(Op.ADD);
  }

  @Test
  void aCallDoesNotTakeWhatWasLeftThereBeforeAJump() {
    assertThat(inputsOf(2, ADD_TO_R9 + "eb00" + CALL_AND_RETURN)).isEmpty();
  }

  @Test
  void aValueIsFollowedThroughASpillAndAPointersDecoding() {
    // mov r10d,[rsi+16]; mov [rsp+8],r10d; mov r11d,[rsp+8]; shl r11,3; mov eax,[r11+20]
    String hex = "448b5610" + "4489542408" + "448b5c2408" + "49c1e303" + "418b4314";

    assertThat(inputsOf(4, hex)).containsExactly(Op.LOAD);
  }

  @Test
  void aFoldedLoadTakesTheTimeOfAnAdditionButNotOfAMultiplication() {
    Steps steps = new Steps(decode("034610" + "0faf4614", Map.of()), 12);

    assertThat(steps.get(steps.owner(0)).op()).isEqualTo(Op.LOAD);
    assertThat(steps.get(steps.owner(1)).op()).isEqualTo(Op.MULTIPLY);
  }

  @Test
  void withoutCompressedReferencesTheirRegisterIsAnyOther() {
    byte[] load = HexFormat.of().parseHex("498b44dc10"); // mov rax,[r12+rbx*8+16]

    assertThat(X86.decode(load, 0, Map.of(), false).orElseThrow().op(0)).isEqualTo(Op.LOAD);
    assertThat(X86.decode(load, 0, Map.of(), true).orElseThrow().op(0)).isEqualTo(Op.LOAD_ELEMENT);
  }

  @Test
  void aLongThatIsShiftedByThreeIsNoPointer() {
    // movsxd r11,eax; shl r11,3; shr r11,3
    MachineCode code = decode("4c63d8" + "49c1e303" + "49c1eb03", Map.of());

    assertThat(List.of(code.op(1), code.op(2))).containsExactly(Op.SHIFT_LEFT, Op.SHIFT_RIGHT);
  }

  @ParameterizedTest
  @CsvSource({"12, 8b4608", "8, 8b4604", "8, 488b06", "16, 488b4608"})
  void aLoadOfTheClassIsKnownForEachKindOfHeader(int headerBytes, String hex) {
    assertThat(new Steps(decode(hex, Map.of()), headerBytes).op(0)).isEqualTo(Op.CLASS);
  }

  /** Each ends with an addition of what it has loaded from offset 8. */
  @ParameterizedTest
  @CsvSource({
    "4883ec208b5e0841ffd203c3", // sub rsp; mov ebx,[rsi+8]; call r10, as where a loop is entered
    "488b5e084803c3" // mov rbx,[rsi+8], which is too wide, as from Unsafe
  })
  void aLoadFromWhatIsNoObjectIsNotOfAClass(String hex) {
    Steps steps = new Steps(decode(hex, Map.of()), 12);

    assertThat(steps.op(steps.code().size() - 1)).isEqualTo(Op.ADD);
  }

  @Test
  void aFewBytesOfDataDoNotSpoilTheCodeAroundThem() {
    byte[] mostlyCode = HexFormat.of().parseHex(ADD_TO_R9.repeat(200) + "06" + ADD_TO_R9);

    assertThat(X86.decode(mostlyCode, 0, Map.of(), false)).isPresent();
    assertThat(X86.decode(HexFormat.of().parseHex(ADD_TO_R9 + "0606"), 0, Map.of(), false))
        .isEmpty();
  }
}
