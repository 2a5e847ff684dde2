/*
 * A library such as Go's runtime or a crash reporter gives threads an alternate signal stack. Our
 * handler has to start there, since a goroutine's stack has no room for it. But async-profiler
 * walks only the stack that it runs on, and from there would find no frame at all.
 */
#ifndef HOTLINE_ALTSTACK_H
#define HOTLINE_ALTSTACK_H

#include <signal.h>

typedef void signal_handler(int number, siginfo_t *signal, void *context);

/* For a signal handler. Calls the other on the thread's own stack, if the signal found it there. */
void call_on_thread_stack(signal_handler *handler, int number, siginfo_t *signal, void *context);

#endif
