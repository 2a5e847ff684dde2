/*
 * All that differs by processor, which x64.c and arm64.c each supply. A signal handler may call any
 * of it.
 */
#ifndef HOTLINE_PROCESSOR_H
#define HOTLINE_PROCESSOR_H

#include <stdbool.h>
#include <stdint.h>
#include <ucontext.h>

enum { WORD = sizeof(uintptr_t) };

/* Where an interpreter's frame has these, in words from its link. */
extern const int LOCALS, BYTECODE;

uintptr_t stack_pointer_of(const ucontext_t *context);

/* Calls a function on another stack, below what the code that has this stack pointer may keep. */
void call_below(uintptr_t sp, void (*function)(const void *), const void *argument);

/* Whether a call ends there. The eight bytes before it have to be readable. */
bool follows_call(uintptr_t address);

/*
 * Where the JVM's code has left its frame out of shape for a moment, async-profiler loses all the
 * callers. This gives it registers from which it finds them, for the calling thread's context.
 */
void mend(const ucontext_t *interrupted, ucontext_t *mended);

/*
 * Makes a context at an address that has no code, from which async-profiler walks on to a link and
 * a return address, and then to the frame above them. It may use the two words below the link.
 */
void lead_to_link(ucontext_t *context, uintptr_t address, uintptr_t *link);

#endif
