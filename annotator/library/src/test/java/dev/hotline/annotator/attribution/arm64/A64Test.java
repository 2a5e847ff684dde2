package dev.hotline.annotator.attribution.arm64;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.attribution.blame.Blame;
import dev.hotline.annotator.attribution.blame.Share;
import dev.hotline.annotator.attribution.machine.Condition;
import dev.hotline.annotator.attribution.machine.Constants;
import dev.hotline.annotator.attribution.machine.Insn;
import dev.hotline.annotator.attribution.machine.MachineCode;
import dev.hotline.annotator.attribution.machine.MemoryAccess;
import dev.hotline.annotator.attribution.machine.Op;
import dev.hotline.annotator.attribution.machine.Steps;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class A64Test {
  private static final A64 A64 = new A64();
  private static final long ADDRESS = 0x10000;

  private static byte[] bytesOf(String words) {
    String[] each = words.split(" ");
    ByteBuffer bytes = CodeWords.bufferOf(new byte[each.length * Instruction.BYTES]);
    Stream.of(each).forEach(word -> bytes.putInt(Integer.parseUnsignedInt(word, 16)));
    return bytes.array();
  }

  private static MachineCode decode(String words, Map<Long, String> stubs) {
    return A64.decode(bytesOf(words), ADDRESS, stubs, false).orElseThrow();
  }

  private static Steps stepsOf(String words) {
    return new Steps(decode(words, Map.of()), 12);
  }

  private static List<Op> opsOf(Steps steps) {
    return IntStream.range(0, steps.size()).mapToObj(id -> steps.get(id).op()).toList();
  }

  private static List<Op> inputsOfLast(Steps steps) {
    List<Op> makers = new ArrayList<>();
    steps.forEachInput(steps.get(steps.size() - 1), maker -> makers.add(steps.get(maker).op()));
    return makers;
  }

  /** As {@code ADD 1,2>0 #3 FIELD+16/4}, where t is the value between two parts. */
  private static String describe(Insn it) {
    MemoryAccess access = it.access();
    return "%s %s>%s".formatted(it.op(), namesOf(it.reads()), namesOf(it.writes()))
        + (Constants.isKnown(it.constant()) ? " #" + it.constant() : "")
        + (access.equals(MemoryAccess.NONE)
            ? ""
            : " %s+%d/%d".formatted(access.area(), access.offset(), access.width()));
  }

  private static String namesOf(long registers) {
    return IntStream.range(0, Long.SIZE)
        .filter(bit -> (registers >>> bit & 1) != 0)
        .mapToObj(bit -> bit == 30 ? "t" : bit == 31 ? "f" : bit < 32 ? "" + bit : "v" + (bit - 32))
        .collect(Collectors.joining(","));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1b020c20 | madd w0, w1, w2, w3 | MULTIPLY 1,2>t; ADD 3,t>0
          ca418420 | eor x0, x1, x1, lsr #33 | SHIFT_RIGHT 1>t #33; XOR 1,t>0
          8b22c020 | add x0, x1, w2, sxtw | ADD 1,2>0
          53083c20 | ubfx w0, w1, #8, #8 | SHIFT_RIGHT 1>t #8; AND t>0 #255
          d3407c20 | ubfx x0, x1, #0, #32 | COPY 1>0
          13002c20 | sbfx w0, w1, #0, #12 | SHIFT_LEFT 1>t #20; SHIFT_RIGHT t>0 #20
          51400820 | sub w0, w1, #0x2, lsl #12 | SUBTRACT 1>0 #8192
          3100143f | cmn w1, #0x5 | COMPARE 1>f #-5
          ea020020 | ands x0, x1, x2 | AND 1,2>0,f
          1a82b020 | csel w0, w1, w2, lt | SELECT 1,2,f>0
          12800120 | mov w0, #0xfffffff6 | CONSTANT >0 #-10
          f2c00100 | movk x0, #0x8, lsl #32 | OR 0>0 #34359738368
          8b010f60 | add x0, x27, x1, lsl #3 | COPY 1>0
          1f420c20 | fmadd d0, d1, d2, d3 | MULTIPLY_ADD v1,v2,v3>v0
          4ea29420 | mla v0.4s, v1.4s, v2.4s | MULTIPLY v1,v2>t; ADD t,v0>v0
          4e0c1c40 | mov v0.s[1], w2 | COPY 2,v0>v0
          65cd9c20 | fdiv z0.d, p7/m, z0.d, z1.d | FLOAT_DIVIDE v0,v1>v0
          79c01c20 | ldrsh w0, [x1, #14] | LOAD >0 FIELD+14/2
          b8a2d820 | ldrsw x0, [x1, w2, sxtw #2] | LOAD_ELEMENT >0 ELEMENT+0/4
          29418821 | ldp w1, w2, [x1, #12] | LOAD >2 FIELD+16/4; LOAD >1 FIELD+12/4
          a900ffe0 | stp x0, xzr, [sp, #8] | COPY 0> FRAME+8/8; CONSTANT > #0 FRAME+16/8
          b9000c3b | str w27, [x1, #12] | STORE > #0 FIELD+12/4
          c89ffc20 | stlr x0, [x1] | STORE 0> FIELD+0/8; FENCE >
          88e8fc62 | casal w8, w2, [x3] | ATOMIC 2,8>8 FIELD+0/4
          f8e00041 | ldaddal x0, x1, [x2] | ATOMIC 0>1 FIELD+0/8
          f941a388 | ldr x8, [x28, #832] | THREAD >8 THREAD+832/8
          b940011f | ldr wzr, [x8] | POLL > FIELD+0/4
          f940011f | ldr xzr, [x8] | LOAD > FIELD+0/8
          e540fc23 | st1w {z3.s}, p7, [x1] | STORE v3> FIELD+0/16
          """)
  void anInstructionHasItsPartsAndRegisters(String word, String text, String parts) {
    MachineCode code = decode(word, Map.of());

    assertThat(A64.text(bytesOf(word), ADDRESS, 0)).isEqualToNormalizingWhitespace(text);
    assertThat(IntStream.range(0, code.size()).mapToObj(index -> describe(code.insn(index))))
        .containsExactly(parts.split("; "));
  }

  @Test
  void aProductHasTheTimeOfItsSumAndASumThatOfItsShift() {
    // madd w0, w1, w2, w3; eor x0, x1, x1, lsr #33
    MachineCode code = decode("1b020c20 ca418420", Map.of());

    assertThat(IntStream.range(0, 4).map(code::mainPart)).containsExactly(0, 0, 3, 3);
    assertThat(code.indexAt(4)).isEqualTo(2);
  }

  @Test
  void aConstantIsPutTogetherFromItsPieces() {
    // mov w10, #0x1235; movk w10, #0xc000, lsl #16; mul w0, w1, w10
    Steps steps = stepsOf("528246aa 72b8000a 1b0a7c20");

    assertThat(opsOf(steps)).containsExactly(Op.MULTIPLY);
    assertThat(steps.get(0).constant()).isEqualTo(0xc0001235);
  }

  @Test
  void anIndexThatIsAddedBeforeMakesAnElement() {
    // and w2, w2, #255; sbfiz x3, x2, #2, #32; add x4, x1, x3; ldr w0, [x4, #16]
    Steps steps = stepsOf("12001c42 937e7c43 8b030024 b9401080");

    assertThat(opsOf(steps)).containsExactly(Op.AND, Op.LOAD_ELEMENT);
    assertThat(inputsOfLast(steps)).containsExactly(Op.AND);
    assertThat(steps.owner(1)).isEqualTo(1);
  }

  @Test
  void anOffsetThatIsAddedBeforeMakesAField() {
    // add x2, x1, #20; ldar w0, [x2]; mov x8, #40000; ldr x0, [x1, x8]
    Steps steps = stepsOf("91005022 88dffc40 d2938808 f8686820");

    assertThat(opsOf(steps)).containsExactly(Op.LOAD, Op.LOAD);
    assertThat(steps.access(steps.get(0)).offset()).isEqualTo(20);
    assertThat(steps.access(steps.get(1)).offset()).isEqualTo(40000);
  }

  @Test
  void aValueIsFollowedThroughAPairOfSpillsAndAPointersDecoding() {
    // ldr w2, [x1, #16]; mul w3, w4, w4; stp w3, w2, [sp, #8]; ldr w5, [sp, #12]; lsl x5, x5, #3;
    // ldr w0, [x5, #20]
    assertThat(inputsOfLast(stepsOf("b9401022 1b047c83 29010be3 b9400fe5 d37df0a5 b94014a0")))
        .containsExactly(Op.LOAD);
  }

  @Test
  void aLongThatIsShiftedByThreeIsNoPointer() {
    // ldr x2, [x1, #16]; lsl x3, x2, #3; lsr x4, x3, #3
    assertThat(opsOf(stepsOf("f9400822 d37df043 d343fc64")))
        .containsExactly(Op.LOAD, Op.SHIFT_LEFT, Op.SHIFT_RIGHT);
  }

  @Test
  void theRegisterForTheHeapsBaseIsAnyOtherOnceItIsWritten() {
    // mul x27, x1, x1; add x0, x27, x2
    assertThat(inputsOfLast(stepsOf("9b017c3b 8b020360"))).containsExactly(Op.MULTIPLY);
  }

  @Test
  void aRemainderAndACountOfBitsAreOneStepEach() {
    // sdiv w8, w1, w2; msub w0, w8, w2, w1; fmov s16, w0; cnt v16.8b, v16.8b; addv b16, v16.8b;
    // fmov w0, s16
    Steps steps = stepsOf("1ac20c28 1b028500 1e270010 0e205a10 0e31ba10 1e260200");

    assertThat(opsOf(steps)).containsExactly(Op.DIVIDE, Op.BITS);
    assertThat(inputsOfLast(steps)).containsExactly(Op.DIVIDE);
  }

  @Test
  void anUpdateThatIsRetriedIsOneStep() {
    // 1: ldaxr w8, [x1]; cmp w8, w2; b.ne 2f; stlxr w8, w3, [x1]; cbnz w8, 1b; 2: ret
    assertThat(opsOf(stepsOf("885ffc28 6b02011f 54000061 8808fc23 35ffff88 d65f03c0")))
        .containsExactly(Op.ATOMIC, Op.RETURN);
  }

  @Test
  void theProgramsOwnSumsAreNoPointers() {
    // add x3, x1, x2; mov w3, w3; add x4, x0, w3, sxtw; ldrsb w5, [x4, #16]
    assertThat(opsOf(stepsOf("8b020023 2a0303e3 8b23c004 39c04085")))
        .containsExactly(Op.ADD, Op.LOAD_ELEMENT);
    // 1: ldr x0, [x2]; add x2, x2, #8; b 1b
    assertThat(opsOf(stepsOf("f9400040 91002042 17fffffe"))).containsExactly(Op.LOAD, Op.ADD);
  }

  @Test
  void eachWayOfDecodingAReferenceIsNoStep() {
    // ldr w0, [x1, #16]; add x0, xzr, x0, lsl #3; ldr w0, [x0, #20]; cbz x0, 1f; add x0, x27, x0,
    // lsl #3; 1: ldr w0, [x0, #24]
    Steps steps = stepsOf("b9401020 8b000fe0 b9401400 b4000040 8b000f60 b9401800");

    assertThat(opsOf(steps)).containsExactly(Op.LOAD, Op.LOAD, Op.LOAD);
    assertThat(inputsOfLast(steps)).containsExactly(Op.LOAD);
  }

  @Test
  void theColoursOfZgcsReferencesAreNoArithmetic() {
    // ldr x17, [x16, #16]; tbnz w17, #15, 3f; lsr x17, x17, #16; 1: ldr x9, [x16, #24]; mov w13,
    // #0x85d0; tst x9, x13; b.ne 4f; 2: mov w13, #0x7a20; orr x13, x13, x17, lsl #16; str x13,
    // [x16, #24]; brk #0; 3: blr x8; b 1b; 4: blr x8; b 2b
    byte[] bytes =
        bytesOf(
            "f9400a11 37780151 d350fe31 f9400e09 5290ba0d ea0d013f 540000e1 528f440d aa1141ad "
                + "f9000e0d d4200000 d63f0100 17fffff7 d63f0100 17fffff9");
    Steps steps = new Steps(A64.decode(bytes, ADDRESS, Map.of(), true).orElseThrow(), 12);

    assertThat(opsOf(steps)).containsExactly(Op.LOAD, Op.PRE_BARRIER, Op.STORE);
    assertThat(inputsOfLast(steps)).containsExactly(Op.LOAD);
  }

  @Test
  void aMonitorThatEndsWithAJumpLeavesTheCodeAfterItAlone() {
    // add x0, sp, #40; casl x8, x9, [x4]; cmp x8, x5; b.eq 1f; b .+4000; 1: mul w0, w1, w1; cbz
    // w0, 2f; 2: ret
    assertThat(
            opsOf(
                stepsOf("9100a3e0 c8a8fc89 eb05011f 54000040 140003e8 1b017c20 34000020 d65f03c0")))
        .containsExactly(Op.LOCK, Op.MULTIPLY, Op.BRANCH_EQUAL, Op.RETURN);
  }

  @Test
  void aSampleAtADivisionGoesToAnotherJustBefore() {
    // sdiv w1, w2, w5; sdiv w3, w4, w5; ret
    Steps steps = stepsOf("1ac50c41 1ac50c83 d65f03c0");

    assertThat(new Blame(steps, new long[] {0, 9, 0}, false).culprits(1))
        .containsExactly(new Share(0, 1));
  }

  @Test
  void aRemainderHasTheTimeOfTheLookUpThatItOverlaps() {
    // sdiv w8, w1, w2; msub w0, w8, w2, w1; ldr w3, [x4, w0, sxtw #2]; ret
    Steps steps = stepsOf("1ac20c28 1b028500 b860d883 d65f03c0");

    List<Share> shares = new Blame(steps, new long[] {0, 50, 0, 0, 50}, false).culprits(4);

    assertThat(shares)
        .filteredOn(share -> share.likelihood() > 0)
        .map(share -> steps.op(steps.code().leader(share.index())))
        .containsOnly(Op.DIVIDE);
  }

  @Test
  void aLocalThatALoopTakesOverFromTheInterpreterIsNoClass() {
    // brk #0; sub sp, sp, #32; ldr w21, [x1, #8]; blr x8; eor w0, w0, w21; ret
    assertThat(opsOf(stepsOf("d4200000 d10083ff b9400835 d63f0100 4a150000 d65f03c0")))
        .containsExactly(Op.ENTRY, Op.LOAD, Op.CALL_STUB, Op.XOR, Op.RETURN);
  }

  @Test
  void aCardMarkIsABarrier() {
    // lsr x10, x1, #9; add x10, x11, x10; strb wzr, [x10]
    assertThat(opsOf(stepsOf("d349fc2a 8b0a016a 3900015f"))).containsExactly(Op.POST_BARRIER);
  }

  @Test
  void aTestOfTheTopBitIsOneOfTheSign() {
    // tbnz w1, #31, 1f; tbnz w1, #30, 1f; 1: ret
    MachineCode code = decode("37f80041 37f00021 d65f03c0", Map.of());

    assertThat(code.insn(0).condition()).isEqualTo(Condition.LESS);
    assertThat(code.insn(1).condition()).isEqualTo(Condition.NOT_EQUAL);
  }

  @ParameterizedTest
  @CsvSource({
    "UncommonTrapBlob, TRAP",
    "resolve_static_call, CALL",
    "_new_instance_Java, CALL_JVM",
    "C2 Runtime new_array, CALL_JVM",
    "jint_disjoint_arraycopy, CALL_STUB"
  })
  void aCallIsKnownByItsStubThoughThatIsOutOfReach(String stub, Op op) {
    Map<Long, String> stubs = Map.of(0x5520000040L, stub);
    // bl 1f; nop; nop; nop; nop; ret; 1: ldr x8, 2f; br x8; 2: .quad 0x5520000040
    assertThat(
            decode(
                    "94000006 d503201f d503201f d503201f d503201f d65f03c0 58000048 d61f0100 20000040 00000055",
                    stubs)
                .op(0))
        .isEqualTo(op);
    // mov x8, #0x40; movk x8, #0x2000, lsl #16; movk x8, #0x55, lsl #32; blr x8
    assertThat(decode("d2800808 f2a40008 f2c00aa8 d63f0100", stubs).op(3)).isEqualTo(op);
  }

  @Test
  void anUnknownInstructionDoesNotSpoilTheCodeAroundIt() {
    // mul w0, w1, w1; sqrdmlah v0.4s, v1.4s, v2.4s; add w0, w0, w2; ret
    String words = "1b017c20 6e828420 0b020000 d65f03c0";

    assertThat(decode(words, Map.of()).op(1)).isEqualTo(Op.UNKNOWN);
    assertThat(opsOf(stepsOf(words))).containsExactly(Op.MULTIPLY, Op.ADD, Op.RETURN);
    assertThat(A64.text(bytesOf(words), ADDRESS, 4)).startsWith(".inst");
  }

  @Test
  void arbitraryBytesAreNoCode() {
    byte[] bytes = new byte[4000];
    new Random(1).nextBytes(bytes);

    assertThat(A64.decode(bytes, ADDRESS, Map.of(), false)).isEmpty();
    assertThat(A64.decode(new byte[6], ADDRESS, Map.of(), false)).isEmpty();
  }

  /** A damaged profile may hold them in any order. */
  @Test
  void anyInstructionsDecodeAndEveryPartHasAnOwnerOrNone() {
    Random random = new Random(Long.getLong("seed", 1));
    List<Encodings.Row> rows = new Encodings().rows();
    int decoded = 0;
    for (int round = 0; round < 2000 * Integer.getInteger("effort", 1); round++) {
      ByteBuffer bytes = CodeWords.bufferOf(new byte[Instruction.BYTES * (1 + random.nextInt(12))]);
      while (bytes.hasRemaining()) {
        Encodings.Row row = rows.get(random.nextInt(rows.size() / 2));
        int free = random.nextBoolean() ? random.nextInt() : random.nextInt() & 0xff0000ff;
        bytes.putInt(row.value() | free & ~row.fixed());
      }
      for (MachineCode code : A64.decode(bytes.array(), 0, Map.of(), false).stream().toList()) {
        Steps steps = new Steps(code, 12);
        assertThat(IntStream.range(0, code.size()).map(steps::owner))
            .allMatch(owner -> owner < steps.size());
        decoded++;
      }
    }
    assertThat(decoded).isGreaterThan(1000);
  }
}
