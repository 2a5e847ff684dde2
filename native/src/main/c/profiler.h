/*
 * Hosts async-profiler so that it can be made to leave. On its own it keeps its hooks for the JVM's
 * life, and one of them leaks memory for each class that is loaded. For one thread at a time.
 */
#ifndef HOTLINE_PROFILER_H
#define HOTLINE_PROFILER_H

#include <jni.h>

#include "buffer.h"

/* Loads the library, once. Returns NULL, or the reason why it cannot. */
const char *profiler_load(JavaVM *vm, const char *path);

/* Runs a command, with the hooks in place. Returns NULL, or the reason why it failed. */
const char *profiler_execute(JNIEnv *jni, const char *command, buffer *answer);

/* Takes the hooks out, until the next command. It must not be sampling. */
void profiler_leave(void);

#endif
