/* All that the rest needs of an operating system. linux/ and macos/ each supply it. */
#ifndef HOTLINE_SYSTEM_H
#define HOTLINE_SYSTEM_H

#include <jni.h>
#include <stdint.h>

/* The clock of System.nanoTime, and so of the samples. A signal handler may call it. */
int64_t nano_time(void);

/* Binds the native methods that only this system has. */
void system_bind(JNIEnv *jni, jclass type);

/* Stops whatever those have started. */
void system_leave(void);

/* The entry through which the JVM calls a function of another library, made writable, or NULL. */
void **import_find(JavaVM *vm, const char *name);

#endif
