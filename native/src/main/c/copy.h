/* A copy of one piece of compiled code and of its debug records. */
#ifndef HOTLINE_COPY_H
#define HOTLINE_COPY_H

#include <jvmti.h>

#include "buffer.h"

typedef struct copy copy;

/* Takes the arguments of a CompiledMethodLoad event. Returns NULL if it cannot copy them whole. */
copy *copy_make(jvmtiEnv *jvmti, jmethodID id, const void *code, jint size, const void *info);

void copy_free(copy *it);

/* The memory that it holds. */
size_t copy_size(const copy *it);

/*
 * Adds the number of methods and their descriptions, the compiled method first; the code's address,
 * length and bytes; and then the records to the end. That is a block of copied code without its id,
 * as docs/reference/profile-format.md has it.
 */
void copy_write(const copy *it, buffer *to);

#endif
