/* The native methods of dev.hotline.agent.host.Jvmti, which says what each does. */
#ifndef HOTLINE_NATIVES_H
#define HOTLINE_NATIVES_H

#include <jni.h>

#include "buffer.h"
#include "unused.h"

#define STATIC UNUSED JNIEnv *jni, UNUSED jclass type
#define METHOD(name, descriptor) \
  { #name, descriptor, (void *)name }

/* -Xcheck:jni would complain on stdout of those of async-profiler, and of its unchecked calls. */
enum { MOST_LOCAL_REFERENCES = 65536 };

/* Does nothing if there is no message. */
void throw_new(JNIEnv *jni, const char *name, const char *message);

/* Frees the buffer. Returns NULL if it had failed, or with an OutOfMemoryError pending. */
jbyteArray to_java(JNIEnv *jni, buffer *from);

/* Binds them to that class, unless this JVM has no JVMTI. It is the one that is found by name. */
JNIEXPORT void JNICALL Java_dev_hotline_agent_host_Jvmti_bind(JNIEnv *jni, jclass type);

#endif
