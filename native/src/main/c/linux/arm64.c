#define _GNU_SOURCE
#include "processor.h"

#ifdef __aarch64__

#include <stddef.h>
#include <string.h>

#include "blobs.h"
#include "structs.h"

const int LOCALS = -8, BYTECODE = -9;

enum { FP = 29, LR = 30 };
/* HotSpot passes the caller's stack pointer in the first, and from JDK 20 in the second. */
enum { OLD_CALLERS_SP = 13, CALLERS_SP = 19 };
enum { MOST_ARGUMENT_BYTES = 258 * WORD };
/* The frames that start a thread take more, so a look this far stays within its stack. */
enum { MOST_FRAME_BYTES = 1024 };

uintptr_t stack_pointer_of(const ucontext_t *context) { return context->uc_mcontext.sp; }

/* The second never runs. It is there for what its table of frames says. */
__asm__(
    ".pushsection .text\n"
    ".balign 4\n"
    ".globl call_below, linked_frame\n"
    ".hidden call_below, linked_frame\n"
    "call_below:\n"
    "  stp x29, x30, [sp, #-16]!\n"
    "  mov x29, sp\n"
    "  and sp, x0, #-16\n"
    "  mov x0, x2\n"
    "  blr x1\n"
    "  mov sp, x29\n"
    "  ldp x29, x30, [sp], #16\n"
    "  ret\n"
    "linked_frame:\n"
    "  .cfi_startproc\n"
    "  .cfi_def_cfa sp, 16\n"
    "  .cfi_offset x29, -16\n"
    "  .cfi_offset x30, -8\n"
    "  brk #0\n"
    "  .cfi_endproc\n"
    ".popsection\n");
extern const uint32_t linked_frame[] __attribute__((visibility("hidden")));

bool follows_call(uintptr_t address) {
  uint32_t before = address % sizeof before == 0 ? ((const uint32_t *)address)[-1] : 0;
  return (before & 0xFC000000) == 0x94000000 || (before & 0xFFFFFC1F) == 0xD63F0000; /* bl, blr */
}

/*
 * The stack pointer of the compiled frame that the link register returns to, or 0. The code between
 * it and the interpreter keeps that in a register while it makes room for arguments.
 */
static uintptr_t compiled_caller(const mcontext_t *registers) {
  uintptr_t back = registers->regs[LR];
  uintptr_t frame_bytes =
      is_in_interpreter(back) || !is_return_address(back) ? 0 : blob_at(back).frame_bytes;
  const uintptr_t kept[] = {registers->regs[CALLERS_SP], registers->regs[OLD_CALLERS_SP]};
  for (size_t i = 0; i < 2 && frame_bytes - 1 < MOST_FRAME_BYTES; i++) {
    if (kept[i] - registers->sp <= MOST_ARGUMENT_BYTES && kept[i] % (2 * WORD) == 0 &&
        is_return_address(word_at(kept[i] + frame_bytes - WORD))) {
      return kept[i];
    }
  }
  return 0;
}

/* An adapter between the interpreter and compiled code has no frame. */
static void leave_adapter(mcontext_t *registers) {
  uintptr_t callers = compiled_caller(registers);
  if (is_return_address(registers->regs[LR])) {
    registers->pc = registers->regs[LR];
    registers->sp = callers == 0 ? registers->sp : callers;
  }
}

/*
 * The last word that the interpreter stores in a new frame is the caller's stack pointer. With no
 * frame, async-profiler looks for the return address on top of the stack, as on x86-64.
 */
static void undo_entry(mcontext_t *registers) {
  uintptr_t callers = compiled_caller(registers);
  uintptr_t fp = registers->regs[FP];
  if (callers != 0 && !(fp > registers->sp && fp < callers && word_at(fp - WORD) == callers)) {
    registers->regs[FP] = 0;
    registers->regs[CALLERS_SP] = callers;
    registers->sp = (uintptr_t)&registers->regs[LR];
  }
}

void mend(const ucontext_t *interrupted, ucontext_t *mended) {
  mcontext_t *registers = &mended->uc_mcontext;
  /* The rest is some kilobytes of vector registers. */
  memcpy(registers, &interrupted->uc_mcontext, offsetof(mcontext_t, pstate));
  if (is_in_interpreter(registers->pc)) {
    undo_entry(registers);
  } else if (strncmp(blob_at(registers->pc).name, "I2C/C2I", 7) == 0) {
    leave_adapter(registers);
  }
}

/* Past an unknown frame, async-profiler takes the next link for the stack pointer too. */
void lead_to_link(ucontext_t *context, uintptr_t address, uintptr_t *link) {
  link[-2] = (uintptr_t)link;
  link[-1] = (uintptr_t)linked_frame;
  context->uc_mcontext.pc = address;
  context->uc_mcontext.sp = context->uc_mcontext.regs[FP] = (uintptr_t)&link[-2];
}

#endif
