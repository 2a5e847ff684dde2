package dev.hotline.annotator.attribution.x86;

import com.github.icedland.iced.x86.fmt.StringOutput;
import com.github.icedland.iced.x86.fmt.intel.IntelFormatter;

/** Writes an instruction in Intel's syntax. */
public final class Syntax {
  private static final int MNEMONIC_WIDTH = 8;

  private final IntelFormatter formatter = new IntelFormatter();

  public Syntax() {
    formatter.getOptions().setHexPrefix("0x");
    formatter.getOptions().setHexSuffix("");
    formatter.getOptions().setUppercaseHex(false);
    formatter.getOptions().setBranchLeadingZeros(false);
    formatter.getOptions().setShowBranchSize(false);
    formatter.getOptions().setFirstOperandCharIndex(MNEMONIC_WIDTH);
  }

  public String of(Insn insn) {
    StringOutput text = new StringOutput();
    formatter.format(insn.decoded(), text);
    return text.toString();
  }
}
