/* Calls into Java. Each returns NULL, and does nothing, once an exception is pending. */
#ifndef HOTLINE_CALLS_H
#define HOTLINE_CALLS_H

#include <jni.h>

jobject construct(JNIEnv *jni, jclass type, const char *descriptor, ...);

/* For a method that returns an object or nothing. */
jobject call(JNIEnv *jni, jobject object, const char *name, const char *descriptor, ...);

jstring text(JNIEnv *jni, const char *utf);
jclass jdk_class(JNIEnv *jni, const char *name);

#endif
