/*
 * The virtual thread that the calling thread carries. Once it has yielded, the JVM keeps all but
 * its innermost frames in the heap, where async-profiler does not look.
 */
#ifndef HOTLINE_VIRTUAL_H
#define HOTLINE_VIRTUAL_H

#include <jni.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>

/* A signal handler may call the others. */
void virtual_prepare(JavaVM *vm, JNIEnv *jni);

/* Its object, or 0. */
uintptr_t virtual_thread(void);

/* As peek_string. */
size_t virtual_name(uintptr_t thread, char *to, size_t room, bool *wide);

/* Records a sample of the frames in the heap, if there are any. */
void virtual_sample_callers(uintptr_t thread, siginfo_t *signal);

#endif
