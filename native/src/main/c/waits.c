#include "waits.h"

#include <stdint.h>
#include <time.h>

#include "bridge.h"
#include "methods.h"

enum { MOST_FRAMES = 2048 };

static jvmtiEnv *jvmti;

static jboolean isInitialized(STATIC, jclass other) {
  jint status = 0;
  (*jvmti)->GetClassStatus(jvmti, other, &status);
  return (status & JVMTI_CLASS_STATUS_INITIALIZED) != 0;
}

static jlong findField(STATIC, jclass owner, jstring name, jstring descriptor, jboolean is_static) {
  const char *its_name = (*jni)->GetStringUTFChars(jni, name, NULL);
  const char *its_type = its_name == NULL ? NULL : (*jni)->GetStringUTFChars(jni, descriptor, NULL);
  jfieldID field = NULL;
  if (its_type != NULL) {
    field = is_static ? (*jni)->GetStaticFieldID(jni, owner, its_name, its_type)
                      : (*jni)->GetFieldID(jni, owner, its_name, its_type);
    (*jni)->ExceptionClear(jni);
    (*jni)->ReleaseStringUTFChars(jni, descriptor, its_type);
  }
  if (its_name != NULL) {
    (*jni)->ReleaseStringUTFChars(jni, name, its_name);
  }
  return (jlong)(uintptr_t)field;
}

static jobject readField(STATIC, jobject holder, jlong id, jboolean is_static) {
  jfieldID field = (jfieldID)(uintptr_t)id;
  return is_static ? (*jni)->GetStaticObjectField(jni, holder, field)
                   : (*jni)->GetObjectField(jni, holder, field);
}

/* On JDK 21, GetStackTrace would stop every thread to read one that is unmounted. */
static jint readStack(STATIC, jthread thread, jlongArray to) {
  jlong pairs[2 * MOST_FRAMES];
  jint room = (*jni)->GetArrayLength(jni, to) / 2;
  jvmtiStackInfo *stack;
  if ((*jvmti)->GetThreadListStackTraces(jvmti, 1, &thread, room < MOST_FRAMES ? room : MOST_FRAMES,
                                         &stack) != JVMTI_ERROR_NONE) {
    return 0;
  }
  jint count = stack->frame_count;
  for (jint i = 0; i < count; i++) {
    pairs[2 * i] = (jlong)(uintptr_t)stack->frame_buffer[i].method;
    pairs[2 * i + 1] = stack->frame_buffer[i].location;
  }
  (*jvmti)->Deallocate(jvmti, (unsigned char *)stack);
  if (count > 0) {
    (*jni)->SetLongArrayRegion(jni, to, 0, 2 * count, pairs);
  }
  return count;
}

static jbyteArray describeMethod(STATIC, jlong id) {
  method *it = method_acquire(jvmti, (jmethodID)(uintptr_t)id);
  if (it == NULL) {
    return NULL;
  }
  buffer written = {0};
  buffer_add_number(&written, 1);
  method_write(it, &written);
  method_release(it);
  return to_java(jni, &written);
}

static jlong threadCpuNanos(STATIC) {
  struct timespec used = {0};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return (jlong)used.tv_sec * 1000000000 + used.tv_nsec;
}

static const JNINativeMethod METHODS[] = {
    METHOD(isInitialized, "(Ljava/lang/Class;)Z"),
    METHOD(findField, "(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;Z)J"),
    METHOD(readField, "(Ljava/lang/Object;JZ)Ljava/lang/Object;"),
    METHOD(readStack, "(Ljava/lang/Thread;[J)I"),
    METHOD(describeMethod, "(J)[B"),
    METHOD(threadCpuNanos, "()J"),
};

void waits_bind(jvmtiEnv *environment, JNIEnv *jni, jclass type) {
  jvmti = environment;
  (*jni)->RegisterNatives(jni, type, METHODS, sizeof METHODS / sizeof *METHODS);
}
