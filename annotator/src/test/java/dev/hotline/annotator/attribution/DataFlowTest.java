package dev.hotline.annotator.attribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.annotator.attribution.x86.ControlFlow;
import dev.hotline.annotator.attribution.x86.DataFlow;
import dev.hotline.annotator.attribution.x86.Idioms;
import dev.hotline.annotator.attribution.x86.Machine;
import dev.hotline.annotator.attribution.x86.Mnemonics;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DataFlowTest {
  private static final String ADD_TO_R9 = "4c03cd";
  private static final String CALL_AND_RETURN = "e800100000c3";

  private static int consumerOfFirst(String hex) {
    Machine code = new Machine(HexFormat.of().parseHex(hex), 0x1000, Map.of(), new Mnemonics());
    return new DataFlow(code, new ControlFlow(code), new Idioms(code)).consumerOf(0);
  }

  @Test
  void aCallThroughADispatchStubIsACallOfJava() {
    Map.of("itable stub", true, "vtable stub", true, "libmPow", false)
        .forEach(
            (stub, java) -> {
              byte[] bytes = HexFormat.of().parseHex(CALL_AND_RETURN);
              Machine code = new Machine(bytes, 0x1000, Map.of(0x2005L, stub), new Mnemonics());
              assertThat(code.callsJava(0)).as(stub).isEqualTo(java);
            });
  }

  @Test
  void aCallTakesWhatIsPutIntoItsRegistersJustBefore() {
    assertThat(consumerOfFirst(ADD_TO_R9 + CALL_AND_RETURN)).isEqualTo(1);
  }

  @Test
  void aCallDoesNotTakeWhatWasLeftThereBeforeAJoin() {
    String jump = "eb00";

    assertThat(consumerOfFirst(ADD_TO_R9 + jump + CALL_AND_RETURN)).isEqualTo(Machine.NONE);
  }
}
