package dev.hotline.annotator.attribution.arm64;

import org.jspecify.annotations.Nullable;

/** Reads one operand out of a word. */
interface Field {
  /** Null, if the word is not of the row that has this field. */
  @Nullable Operand read(Word word);

  /** By its name in the table. After a quote stands the operand's own text. */
  static Field named(String name) {
    if (name.startsWith("'")) {
      Operand text = new Operand.Name(name.substring(1).replace('_', ' '));
      return word -> text;
    } else if (!Character.isLowerCase(name.charAt(0)) && name.charAt(0) != '[') {
      return RegisterFields.named(name);
    }
    Field address = AddressFields.named(name);
    return address != null ? address : ValueFields.named(name);
  }
}
