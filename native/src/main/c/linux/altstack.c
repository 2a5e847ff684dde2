#define _GNU_SOURCE
#include "altstack.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

#include "processor.h"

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
static void deliver(const void *given) {
  const delivery *it = given;
  sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
  it->handler(it->number, it->signal, it->context);
}

void call_on_thread_stack(signal_handler *handler, int number, siginfo_t *signal, void *context) {
  const ucontext_t *interrupted = context;
  uintptr_t sp = stack_pointer_of(interrupted);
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
  call_below(sp, deliver, &(delivery){handler, number, signal, context});
}
