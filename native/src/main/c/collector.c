#include "collector.h"

#include <stdatomic.h>

#include "bridge.h"
#include "flags.h"

static JavaVM *vm;

static jboolean isFlagOn(STATIC, jstring name) {
  const char *text = (*jni)->GetStringUTFChars(jni, name, NULL);
  flag it = text == NULL ? (flag){0} : flag_find(vm, text);
  if (text != NULL) {
    (*jni)->ReleaseStringUTFChars(jni, name, text);
  }
  return it.value != NULL && *it.value;
}

static jboolean collect(STATIC, jboolean concurrently) {
  /* A cycle may outlast its recording, and the next must not find our values in the flags. */
  static atomic_flag busy = ATOMIC_FLAG_INIT;
  flag disabled = flag_find(vm, "DisableExplicitGC");
  flag concurrent = flag_find(vm, "ExplicitGCInvokesConcurrent");
  jclass system = (*jni)->FindClass(jni, "java/lang/System");
  jmethodID gc = system == NULL ? NULL : (*jni)->GetStaticMethodID(jni, system, "gc", "()V");
  if (gc == NULL || disabled.value == NULL || concurrent.value == NULL ||
      atomic_flag_test_and_set(&busy)) {
    return false;
  }
  disabled.old_value = *disabled.value;
  concurrent.old_value = *concurrent.value;
  *concurrent.value |= concurrently;
  *disabled.value = false;
  (*jni)->CallStaticVoidMethod(jni, system, gc);
  flag_restore(disabled);
  flag_restore(concurrent);
  atomic_flag_clear(&busy);
  return true;
}

static void tenureAll(STATIC, jboolean on) {
  static flag threshold;
  flag_restore(threshold);
  threshold = on ? flag_find(vm, "MaxTenuringThreshold") : (flag){0};
  if (threshold.value != NULL) {
    *threshold.value = 0;
  }
}

static const JNINativeMethod METHODS[] = {
    METHOD(isFlagOn, "(Ljava/lang/String;)Z"),
    METHOD(collect, "(Z)Z"),
    METHOD(tenureAll, "(Z)V"),
};

void collector_bind(JNIEnv *jni, jclass type) {
  (*jni)->GetJavaVM(jni, &vm);
  (*jni)->RegisterNatives(jni, type, METHODS, sizeof METHODS / sizeof *METHODS);
}
