/*
 * Hosts async-profiler so that it can be made to leave. On its own it keeps its hooks for the JVM's
 * life, and one of them leaks memory for each class that is loaded. For one thread at a time.
 *
 * It drops the samples that come while it writes others out, so a second copy can stand in for it.
 */
#ifndef HOTLINE_PROFILER_H
#define HOTLINE_PROFILER_H

#include <jni.h>
#include <signal.h>

#include "buffer.h"

typedef enum { MAIN, SPARE } profiler_copy;

/* Loads a copy, once. Returns NULL, or the reason why it cannot. */
const char *profiler_load(JavaVM *vm, profiler_copy which, const char *path);

/*
 * Runs a command, with the hooks in place. Returns NULL, or the reason why it failed. A start with
 * event=itimer,interval=1000s sets no timer, and waits for profiler_sample.
 */
const char *profiler_execute(JNIEnv *jni, profiler_copy which, const char *command, buffer *answer);

/* Chooses the copy for the next two, which a signal handler may call on any thread. */
void profiler_aim(profiler_copy which);

void profiler_sample(siginfo_t *signal, void *context);

/* Adds a user's event. */
void profiler_note(const void *bytes, size_t size);

/* Takes the hooks out, until the next command. It must not be sampling. */
void profiler_leave(void);

#endif
