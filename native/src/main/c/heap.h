/* Samples what the program allocates, and follows which of that is freed. */
#ifndef HOTLINE_HEAP_H
#define HOTLINE_HEAP_H

#include <jni.h>

/* Binds the native methods for it. */
void heap_bind(JNIEnv *jni, jclass type);

#endif
