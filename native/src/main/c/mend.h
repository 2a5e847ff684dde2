/*
 * Where the JVM's code has left its frame out of shape for a moment, async-profiler loses all the
 * callers. This gives it registers from which it finds them.
 */
#ifndef HOTLINE_MEND_H
#define HOTLINE_MEND_H

#include <ucontext.h>

/* Changes a copy of the calling thread's context. A signal handler may call it. */
void mend(ucontext_t *context);

#endif
