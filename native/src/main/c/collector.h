/* Asks the JVM's collector to collect, whatever its flags say. */
#ifndef HOTLINE_COLLECTOR_H
#define HOTLINE_COLLECTOR_H

#include <jni.h>

/* Binds the native methods for it. */
void collector_bind(JNIEnv *jni, jclass type);

#endif
