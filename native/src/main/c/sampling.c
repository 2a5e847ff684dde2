#include "sampling.h"

#include "bridge.h"
#include "profiler.h"

static JavaVM *vm;

static void loadProfiler(STATIC, jint copy, jstring path) {
  const char *text = (*jni)->GetStringUTFChars(jni, path, NULL);
  if (text != NULL) {
    (*jni)->EnsureLocalCapacity(jni, MOST_LOCAL_REFERENCES);
    const char *failure = profiler_load(vm, (profiler_copy)copy, text);
    (*jni)->ReleaseStringUTFChars(jni, path, text);
    throw_new(jni, "java/lang/UnsatisfiedLinkError", failure);
  }
}

static jstring runProfiler(STATIC, jint copy, jstring command) {
  const char *text = (*jni)->GetStringUTFChars(jni, command, NULL);
  if (text == NULL) {
    return NULL;
  }
  buffer answer = {0};
  (*jni)->EnsureLocalCapacity(jni, MOST_LOCAL_REFERENCES);
  const char *failure = profiler_execute(jni, (profiler_copy)copy, text, &answer);
  (*jni)->ExceptionCheck(jni);
  (*jni)->ReleaseStringUTFChars(jni, command, text);
  buffer_add(&answer, "", 1);
  jstring result = NULL;
  if (failure != NULL) {
    throw_new(jni, "java/lang/IllegalStateException", failure);
  } else {
    result = (*jni)->NewStringUTF(jni, answer.failed ? "" : (const char *)answer.bytes);
  }
  buffer_free(&answer);
  return result;
}

static void aimProfiler(STATIC, jint copy) { profiler_aim((profiler_copy)copy); }

static const JNINativeMethod METHODS[] = {
    METHOD(loadProfiler, "(ILjava/lang/String;)V"),
    METHOD(runProfiler, "(ILjava/lang/String;)Ljava/lang/String;"),
    METHOD(aimProfiler, "(I)V"),
};

void sampling_bind(JNIEnv *jni, jclass type) {
  (*jni)->GetJavaVM(jni, &vm);
  (*jni)->RegisterNatives(jni, type, METHODS, sizeof METHODS / sizeof *METHODS);
}
