/* What every file with native methods needs. */
#ifndef HOTLINE_BRIDGE_H
#define HOTLINE_BRIDGE_H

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

#endif
