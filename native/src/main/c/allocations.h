/* The sampled objects on their way to the agent, and weak references to those that it follows. */
#ifndef HOTLINE_ALLOCATIONS_H
#define HOTLINE_ALLOCATIONS_H

#include <jvmti.h>

#include "buffer.h"

typedef struct {
  jobject object;
  int64_t nanos;
  uint64_t size;
  uint64_t collections;
  const char *thread;
  const char *signature;
  const jvmtiFrameInfo *frames; /* innermost first */
  jint depth;
} allocation;

/* Returns false if memory has run out. Once `cap` bytes are waiting, samples are lost. */
bool allocations_open(size_t cap, bool follows);

/* For the thread that has allocated, whose frames keep their classes from being unloaded. */
void allocations_add(jvmtiEnv *jvmti, JNIEnv *jni, const allocation *it);

void allocations_lose(void);

/* The samples that have been lost since it was opened. */
uint64_t allocations_lost(void);

/*
 * The oldest batch, or an empty one if none waits. It stays the oldest until it is dropped.
 *
 * A batch has an epoch, and then records to its end. The numbers of methods hold within an epoch.
 * A method is its number plus 1, and what method_write adds. A sample is 0, the nanoseconds, the
 * size, the collections, its slot plus 1 or else 0, the thread and the class signature as strings,
 * a hash of its frames, and as a string of bytes each frame's method and bytecode index plus 1.
 */
buffer allocations_peek(void);

void allocations_drop(void);

/* Begins a new epoch, in which methods are described again. */
void allocations_forget_methods(void);

/* Whether the collector has freed a slot's object. */
bool allocations_is_freed(JNIEnv *jni, jint slot);

void allocations_release(JNIEnv *jni, jint slot);

/* Frees everything. A thread that is still adding adds nothing. */
void allocations_close(JNIEnv *jni);

#endif
