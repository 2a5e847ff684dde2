#define _GNU_SOURCE
#include "natives.h"

#include <dlfcn.h>
#include <jvmti.h>

#include "bridge.h"
#include "collector.h"
#include "events.h"
#include "flags.h"
#include "heap.h"
#include "pack.h"
#include "postpone.h"
#include "profiler.h"
#include "sampling.h"
#include "store.h"
#include "stubs.h"
#include "system.h"
#include "waits.h"

static JavaVM *vm;
/* Made once and never disposed of, since a callback may be running at any time. */
static jvmtiEnv *jvmti;
static flag debug_records;

static jboolean isBound(STATIC) { return true; }

static jboolean keepRecords(STATIC) {
  debug_records = flag_find(vm, "DebugNonSafepoints");
  return flag_turn_on(debug_records);
}

static jboolean startCopying(STATIC, jlong cap) { return events_start(jvmti, (size_t)cap); }

static void leave(STATIC) {
  events_stop(jvmti);
  system_leave();
  profiler_leave();
  flag_restore(debug_records);
  debug_records = (flag){0};
}

static void trimMemory(STATIC) {
  int (*trim)(size_t) = dlsym(RTLD_DEFAULT, "malloc_trim");
  if (trim != NULL) {
    trim(0);
  }
}

static void replayCode(STATIC) {
  (*jvmti)->GenerateEvents(jvmti, JVMTI_EVENT_COMPILED_METHOD_LOAD);
}

static void replayStubs(STATIC) {
  (*jvmti)->GenerateEvents(jvmti, JVMTI_EVENT_DYNAMIC_CODE_GENERATED);
}

static jlongArray pieces(STATIC) {
  buffer rows = {0};
  store_list(&rows);
  jsize count = (jsize)(rows.size / sizeof(jlong));
  jlongArray array = rows.failed ? NULL : (*jni)->NewLongArray(jni, count);
  if (array != NULL && count > 0) {
    (*jni)->SetLongArrayRegion(jni, array, 0, count, (const void *)rows.bytes);
  }
  buffer_free(&rows);
  return array;
}

static jlong find(STATIC, jlong address, jlong nanos) {
  return store_find((uintptr_t)address, nanos);
}

static jbyteArray take(STATIC, jlong address, jlong id) {
  copy *code = store_take((uintptr_t)address, id);
  if (code == NULL) {
    return NULL;
  }
  buffer written = {0};
  copy_write(code, &written);
  copy_free(code);
  return to_java(jni, &written);
}

static jboolean missed(STATIC) { return store_missed(); }

static jbyteArray takeStubs(STATIC) {
  buffer stubs = stubs_take();
  return to_java(jni, &stubs);
}

/* The caller gives the list back to the JVM. */
static jint list_classes(JNIEnv *jni, jclass **classes) {
  jint count;
  if ((*jvmti)->GetLoadedClasses(jvmti, &count, classes) != JVMTI_ERROR_NONE) {
    *classes = NULL;
    return 0;
  }
  (*jni)->EnsureLocalCapacity(jni, count + 2); /* Or -Xcheck:jni complains on stdout. */
  return count;
}

static jobjectArray loadedClasses(STATIC) {
  jclass *classes;
  jint count = list_classes(jni, &classes);
  jobjectArray array = (*jni)->NewObjectArray(jni, count, (*jni)->GetObjectClass(jni, type), NULL);
  for (jint i = 0; i < count && array != NULL; i++) {
    (*jni)->SetObjectArrayElement(jni, array, i, classes[i]);
  }
  (*jvmti)->Deallocate(jvmti, (unsigned char *)classes);
  return array;
}

/* With the capability, the JIT notes more of what its code depends on, so it is taken late. */
static bool may_retransform(void) {
  jvmtiCapabilities capabilities = {.can_retransform_classes = 1, .can_retransform_any_class = 1};
  return (*jvmti)->AddCapabilities(jvmti, &capabilities) == JVMTI_ERROR_NONE;
}

static jboolean isModifiable(STATIC, jclass other) {
  jboolean modifiable = false;
  (*jvmti)->IsModifiableClass(jvmti, other, &modifiable);
  return modifiable;
}

static jboolean retransform(STATIC, jobjectArray array) {
  jsize count = (*jni)->GetArrayLength(jni, array);
  (*jni)->EnsureLocalCapacity(jni, count);
  buffer classes = {0};
  for (jsize i = 0; i < count; i++) {
    jclass one = (*jni)->GetObjectArrayElement(jni, array, i);
    buffer_add(&classes, &one, sizeof one);
  }
  bool done =
      !classes.failed && may_retransform() &&
      (*jvmti)->RetransformClasses(jvmti, count, (const void *)classes.bytes) == JVMTI_ERROR_NONE;
  buffer_free(&classes);
  return done;
}

static jstring sourceFileOf(STATIC, jclass owner) {
  char *name;
  if ((*jvmti)->GetSourceFileName(jvmti, owner, &name) != JVMTI_ERROR_NONE) {
    return NULL;
  }
  jstring text = (*jni)->NewStringUTF(jni, name);
  (*jvmti)->Deallocate(jvmti, (unsigned char *)name);
  return text;
}

/* The JVM counts them in a private field, which JNI may read. */
static jlong redefinitions(STATIC) {
  jfieldID field =
      (*jni)->GetFieldID(jni, (*jni)->GetObjectClass(jni, type), "classRedefinedCount", "I");
  (*jni)->ExceptionClear(jni);
  jclass *classes;
  jlong sum = 0;
  for (jint left = list_classes(jni, &classes); left > 0 && field != NULL; left--) {
    sum += (*jni)->GetIntField(jni, classes[left - 1], field);
  }
  (*jvmti)->Deallocate(jvmti, (unsigned char *)classes);
  return sum;
}

/* JNI may call what java.base does not export. */
static jobjectArray runtimeArguments(STATIC) {
  jclass owner = (*jni)->FindClass(jni, "jdk/internal/misc/VM");
  jmethodID get = owner == NULL ? NULL
                                : (*jni)->GetStaticMethodID(jni, owner, "getRuntimeArguments",
                                                            "()[Ljava/lang/String;");
  return get == NULL ? NULL : (*jni)->CallStaticObjectMethod(jni, owner, get);
}

static jbyteArray packBytes(STATIC, jbyteArray array, jint from, jint to) {
  buffer packed = {0};
  const uint8_t *bytes = (*jni)->GetPrimitiveArrayCritical(jni, array, NULL);
  if (bytes == NULL) {
    return NULL;
  }
  pack(bytes + from, (size_t)(to - from), &packed);
  (*jni)->ReleasePrimitiveArrayCritical(jni, array, (void *)bytes, JNI_ABORT);
  return to_java(jni, &packed);
}

/* The JDK's last slots for work at shutdown come after the one for the program's hooks. */
static jboolean runAfterHooks(STATIC, jobject work) {
  enum { FIRST_FREE_SLOT = 3, LAST_SLOT = 9 };
  jclass owner = (*jni)->FindClass(jni, "java/lang/Shutdown");
  jmethodID add = owner == NULL
                      ? NULL
                      : (*jni)->GetStaticMethodID(jni, owner, "add", "(IZLjava/lang/Runnable;)V");
  for (jint slot = LAST_SLOT; add != NULL && slot >= FIRST_FREE_SLOT; slot--) {
    (*jni)->CallStaticVoidMethod(jni, owner, add, slot, false, work);
    if (!(*jni)->ExceptionCheck(jni)) {
      return true;
    }
    (*jni)->ExceptionClear(jni);
  }
  (*jni)->ExceptionClear(jni);
  return false;
}

static jstring diagnose(STATIC, jstring path, jstring command) {
  const char *text = (*jni)->GetStringUTFChars(jni, path, NULL);
  void *library = text == NULL ? NULL : dlopen(text, RTLD_LAZY);
  if (text != NULL) {
    (*jni)->ReleaseStringUTFChars(jni, path, text);
  }
  jint (*on_load)(JavaVM *, void *) = library == NULL ? NULL : dlsym(library, "JNI_OnLoad");
  jstring (*execute)(JNIEnv *, jobject, jstring) =
      on_load == NULL ? NULL
                      : dlsym(library,
                              "Java_com_sun_management_internal_DiagnosticCommandImpl_"
                              "executeDiagnosticCommand");
  jstring answer = execute != NULL && on_load(vm, NULL) > 0 ? execute(jni, NULL, command) : NULL;
  (*jni)->ExceptionClear(jni);
  return answer;
}

static void postponeRetransforms(STATIC, jboolean begin) {
  if (begin) {
    postpone_begin(jvmti, jni);
  } else {
    postpone_end(jvmti);
  }
}

static void retransformPostponed(STATIC) { postpone_catch_up(jni); }

static const JNINativeMethod METHODS[] = {
    METHOD(keepRecords, "()Z"),
    METHOD(startCopying, "(J)Z"),
    METHOD(leave, "()V"),
    METHOD(trimMemory, "()V"),
    METHOD(replayCode, "()V"),
    METHOD(replayStubs, "()V"),
    METHOD(pieces, "()[J"),
    METHOD(find, "(JJ)J"),
    METHOD(take, "(JJ)[B"),
    METHOD(missed, "()Z"),
    METHOD(takeStubs, "()[B"),
    METHOD(loadedClasses, "()[Ljava/lang/Class;"),
    METHOD(isModifiable, "(Ljava/lang/Class;)Z"),
    METHOD(retransform, "([Ljava/lang/Class;)Z"),
    METHOD(sourceFileOf, "(Ljava/lang/Class;)Ljava/lang/String;"),
    METHOD(redefinitions, "()J"),
    METHOD(runtimeArguments, "()[Ljava/lang/String;"),
    METHOD(packBytes, "([BII)[B"),
    METHOD(diagnose, "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;"),
    METHOD(runAfterHooks, "(Ljava/lang/Runnable;)Z"),
    METHOD(postponeRetransforms, "(Z)V"),
    METHOD(retransformPostponed, "()V"),
    METHOD(isBound, "()Z"),
};

JNIEXPORT void JNICALL Java_dev_hotline_agent_host_Jvmti_bind(JNIEnv *jni, jclass type) {
  jvmtiCapabilities capabilities = {.can_get_source_file_name = 1, .can_get_line_numbers = 1};
  if ((*jni)->GetJavaVM(jni, &vm) == JNI_OK &&
      (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_1_0) == JNI_OK) {
    (*jvmti)->AddCapabilities(jvmti, &capabilities);
    sampling_bind(jni, type);
    system_bind(jni, type);
    heap_bind(jni, type);
    collector_bind(jni, type);
    waits_bind(jvmti, jni, type);
    (*jni)->RegisterNatives(jni, type, METHODS, sizeof METHODS / sizeof *METHODS);
  }
}
