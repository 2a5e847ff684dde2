#define _GNU_SOURCE
#include "altstack.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

/* Code may keep data this far below its stack pointer. */
enum { RED_ZONE_BYTES = 128 };
/* A thread's control block lies just above its stack, and no Java stack in use is deeper. */
enum { MOST_STACK_BYTES = 16 << 20 };

typedef struct {
  signal_handler *handler;
  int number;
  siginfo_t *signal;
  void *context;
} delivery;

static bool holds(const stack_t *stack, uintptr_t address) {
  return address - (uintptr_t)stack->ss_sp < stack->ss_size;
}

/*
 * The kernel takes the alternate stack for free once we have left it, and would put the frame of a
 * fault over ours. So it is off until the handler's return, which restores it and the mask.
 */
static void deliver(const delivery *it) {
  sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
  it->handler(it->number, it->signal, it->context);
}

static void deliver_at(uintptr_t sp, const delivery *it) {
  __asm__ volatile("mov %%rsp, %%rbx; mov %1, %%rsp; call *%2; mov %%rbx, %%rsp"
                   : "+D"(it)
                   : "r"(sp & ~(uintptr_t)15), "r"(deliver)
                   : "rax", "rbx", "rcx", "rdx", "rsi", "r8", "r9", "r10", "r11", "xmm0", "xmm1",
                     "xmm2", "xmm3", "xmm4", "xmm5", "xmm6", "xmm7", "xmm8", "xmm9", "xmm10",
                     "xmm11", "xmm12", "xmm13", "xmm14", "xmm15", "cc", "memory");
}

void call_on_thread_stack(signal_handler *handler, int number, siginfo_t *signal, void *context) {
  const ucontext_t *interrupted = context;
  uintptr_t sp = (uintptr_t)interrupted->uc_mcontext.gregs[REG_RSP];
  bool moved = holds(&interrupted->uc_stack, (uintptr_t)__builtin_frame_address(0)) &&
               !holds(&interrupted->uc_stack, sp);
  if (!moved || (uintptr_t)pthread_self() - sp > MOST_STACK_BYTES) {
    handler(number, signal, context);
    return;
  }
  /* Other handlers count on the alternate stack. A walk may fault, and recovers from that. */
  sigset_t all_but_faults;
  sigfillset(&all_but_faults);
  sigdelset(&all_but_faults, SIGSEGV);
  sigdelset(&all_but_faults, SIGBUS);
  sigprocmask(SIG_BLOCK, &all_but_faults, NULL);
  deliver_at(sp - RED_ZONE_BYTES, &(delivery){handler, number, signal, context});
}
