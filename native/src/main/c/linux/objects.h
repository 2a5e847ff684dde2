/*
 * Reads Java objects from a signal handler. A collector may be moving them, so the kernel does the
 * reading, which fails where a plain load would crash.
 */
#ifndef HOTLINE_OBJECTS_H
#define HOTLINE_OBJECTS_H

#include <jni.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Returns false where references are no plain addresses, as under ZGC. Not for a handler. */
bool objects_prepare(JavaVM *vm, JNIEnv *jni);

/* Of a class of the JDK, which they leave uninitialized. Each is 0 for none. Not for a handler. */
uintptr_t field_offset(JNIEnv *jni, const char *type, const char *field);
uintptr_t instance_size(JavaVM *vm, JNIEnv *jni, const char *type);

/* Returns the bytes that it has got. */
size_t peek(uintptr_t address, void *to, size_t size);

/* Each gives 0 for an object that is 0 or cannot be read. */
int peek_int(uintptr_t object, uintptr_t offset);
uintptr_t peek_reference(uintptr_t object, uintptr_t offset);

/* The start of a string as UTF-16 or Latin-1. Returns its bytes. */
size_t peek_string(uintptr_t string, char *to, size_t room, bool *wide);

#endif
