/* A jvmtiEnv that describes made-up methods, and a reader for what the library writes. */
#ifndef HOTLINE_FAKE_JVM_H
#define HOTLINE_FAKE_JVM_H

#include <stdatomic.h>

#include "copy.h"

/* Its address is its jmethodID. Its class is LOwner; and its descriptor ()V. */
typedef struct {
  const char *name; /* NULL for a method that the JVM refuses to name */
  jint length;      /* 0 for a native method */
  jint line;        /* of its first bytecode, or 0 for no line table */
  atomic_int times_named;
} fake_method;

extern jvmtiEnv *const fake_jvmti;

/* Its address is its jobject. A weak reference to it takes memory, so that a leak of one shows. */
typedef struct {
  bool freed;
} fake_object;

extern JNIEnv *const fake_jni;

jmethodID id_of(fake_method *method);

/* A copy with no records of up to 64 KB of code. */
copy *plain_copy(fake_method *method, jint size);

typedef struct {
  const buffer *from;
  size_t at;
} reader;

int64_t read_number(reader *in);
void expect_bytes(reader *in, const void *bytes, size_t size);
void expect_string(reader *in, const char *string);
void expect_method(reader *in, const fake_method *method);

#endif
