/* Samples what the program allocates, and asks its collector what is left of that. */
#ifndef HOTLINE_HEAP_H
#define HOTLINE_HEAP_H

#include <jni.h>

/* Binds the native methods for it. */
void heap_bind(JNIEnv *jni, jclass type);

#endif
