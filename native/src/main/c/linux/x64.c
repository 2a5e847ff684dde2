#define _GNU_SOURCE
#include "processor.h"

#ifdef __x86_64__

#include <string.h>

#include "blobs.h"
#include "structs.h"

const int LOCALS = -7, BYTECODE = -8;

enum { RED_ZONE_BYTES = 128, CALL = 0xE8, CALL_BYTES = 5 };
/* An interpreter's frame has this much below its link, up to and with its bytecode pointer. */
enum { FIXED_BYTES = 8 * WORD };
enum { MOST_ARGUMENT_BYTES = 257 * WORD, MOST_PUSHED_BYTES = 6 * WORD };
/* The frames that start a thread take more, so a look this far stays within its stack. */
enum { MOST_FRAME_BYTES = 1024 };

uintptr_t stack_pointer_of(const ucontext_t *context) {
  return (uintptr_t)context->uc_mcontext.gregs[REG_RSP];
}

void call_below(uintptr_t sp, void (*function)(const void *), const void *argument) {
  __asm__ volatile("mov %%rsp, %%rbx; mov %1, %%rsp; call *%2; mov %%rbx, %%rsp"
                   : "+D"(argument)
                   : "r"((sp - RED_ZONE_BYTES) & ~(uintptr_t)15), "r"(function)
                   : "rax", "rbx", "rcx", "rdx", "rsi", "r8", "r9", "r10", "r11", "xmm0", "xmm1",
                     "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10",
                     "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "cc", "memory");
}

bool follows_call(uintptr_t address) {
  const uint8_t *next = (const uint8_t *)address;
  /* The second is a call through a register. */
  return next[-CALL_BYTES] == CALL || (next[-2] == 0xFF && (next[-1] & 0xF8) == 0xD0);
}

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

void mend(const ucontext_t *interrupted, ucontext_t *mended) {
  mended->uc_mcontext = interrupted->uc_mcontext;
  greg_t *registers = mended->uc_mcontext.gregs;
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

void lead_to_link(ucontext_t *context, uintptr_t address, uintptr_t *link) {
  context->uc_mcontext.gregs[REG_RIP] = (greg_t)address;
  context->uc_mcontext.gregs[REG_RSP] = context->uc_mcontext.gregs[REG_RBP] = (greg_t)link;
}

#endif
