#define _GNU_SOURCE
#include "mend.h"

#include <string.h>

#include "blobs.h"
#include "structs.h"

enum { WORD = sizeof(uintptr_t) };
/* An interpreter's frame has this much below its link, up to and with its bytecode pointer. */
enum { FIXED_BYTES = 8 * WORD };
enum { MOST_ARGUMENT_BYTES = 257 * WORD, MOST_PUSHED_BYTES = 6 * WORD };
/* The frames that start a thread take more, so a look this far stays within its stack. */
enum { MOST_FRAME_BYTES = 1024 };

/* The interpreter has begun a frame. Its first word is the caller's stack pointer, from r13. */
static void undo_entry(greg_t *registers, uintptr_t sp, uintptr_t fp) {
  registers[REG_R13] = sp < fp ? (greg_t)word_at(fp - WORD) : registers[REG_R13];
  registers[REG_RSP] = (greg_t)(fp + WORD);
  registers[REG_RBP] = (greg_t)word_at(fp);
}

/*
 * An adapter between the interpreter and compiled code has no frame. It moves the return address
 * away from the caller's stack pointer, which it has put in r13 by then.
 */
static void leave_adapter(greg_t *registers, uintptr_t sp) {
  uintptr_t back = word_at(sp);
  if (is_return_address(back)) {
    uintptr_t callers = (uintptr_t)registers[REG_R13];
    uintptr_t frame_bytes = blob_at(back).frame_bytes;
    bool moved = callers - sp - WORD <= MOST_ARGUMENT_BYTES && frame_bytes < MOST_FRAME_BYTES &&
                 !is_return_address(word_at(sp + frame_bytes));
    registers[REG_RIP] = (greg_t)back;
    registers[REG_RSP] = (greg_t)(moved ? callers : sp + WORD);
  }
}

/* An intrinsic pushes registers on top of a compiled frame. */
static void undo_pushes(greg_t *registers, uintptr_t sp, uintptr_t frame_bytes) {
  uintptr_t slot = sp + frame_bytes - WORD;
  /* The first two are where a frame that is not whole has it. */
  if (is_return_address(word_at(sp)) || is_return_address(word_at(sp + WORD)) ||
      is_return_address(word_at(slot))) {
    return;
  }
  for (uintptr_t pushed = WORD; pushed <= MOST_PUSHED_BYTES; pushed += WORD) {
    if (is_return_address(word_at(slot + pushed))) {
      registers[REG_RSP] = (greg_t)(sp + pushed);
      return;
    }
  }
}

void mend(ucontext_t *context) {
  greg_t *registers = context->uc_mcontext.gregs;
  uintptr_t pc = (uintptr_t)registers[REG_RIP];
  uintptr_t sp = (uintptr_t)registers[REG_RSP];
  uintptr_t fp = (uintptr_t)registers[REG_RBP];
  if (is_in_interpreter(pc)) {
    if (fp - sp <= FIXED_BYTES) {
      undo_entry(registers, sp, fp);
    }
    return;
  }
  blob code = blob_at(pc);
  if (strncmp(code.name, "I2C/C2I", 7) == 0) {
    leave_adapter(registers, sp);
  } else if (strcmp(code.name, "nmethod") == 0 && code.frame_bytes - 1 < MOST_FRAME_BYTES) {
    undo_pushes(registers, sp, code.frame_bytes);
  }
}
