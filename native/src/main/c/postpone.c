#include "postpone.h"

#include <pthread.h>
#include <stdatomic.h>

#include "buffer.h"

typedef struct jvmtiInterface_1_ function_table;

static jvmtiError(JNICALL *retransform)(jvmtiEnv *, jint, const jclass *);
static pthread_t postponer;
static JNIEnv *_Atomic postponing;
static jvmtiEnv *asker;
static buffer postponed; /* of jclass */

static jvmtiError JNICALL postpone(jvmtiEnv *jvmti, jint count, const jclass *classes) {
  /* The caller has read this function's address with no order. */
  atomic_thread_fence(memory_order_acquire);
  if (postponing == NULL || !pthread_equal(postponer, pthread_self())) {
    return retransform(jvmti, count, classes);
  }
  asker = jvmti;
  for (jint i = 0; i < count; i++) {
    jclass kept = (*postponing)->NewGlobalRef(postponing, classes[i]);
    buffer_add(&postponed, &kept, sizeof kept);
  }
  return JVMTI_ERROR_NONE;
}

/* All of HotSpot's environments share one table. */
void postpone_begin(jvmtiEnv *jvmti, JNIEnv *jni) {
  postponer = pthread_self();
  retransform = (*jvmti)->RetransformClasses;
  postponing = jni;
  atomic_thread_fence(memory_order_release);
  ((function_table *)*jvmti)->RetransformClasses = postpone;
}

void postpone_end(jvmtiEnv *jvmti) {
  ((function_table *)*jvmti)->RetransformClasses = retransform;
  postponing = NULL;
}

void postpone_catch_up(JNIEnv *jni) {
  const jclass *classes = (const void *)postponed.bytes;
  jint count = (jint)(postponed.size / sizeof *classes);
  if (count > 0) {
    (*asker)->RetransformClasses(asker, count, classes);
  }
  for (jint i = 0; i < count; i++) {
    (*jni)->DeleteGlobalRef(jni, classes[i]);
  }
  buffer_free(&postponed);
}
