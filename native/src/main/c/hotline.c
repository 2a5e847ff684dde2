/*
 * Copies compiled code and its debug records out of the JVM, for dev.hotline.agent.code.Jvmti.
 * HotSpot delivers loads on its service thread, so no compiler thread waits for a copy.
 */
#include <jvmti.h>
#include <time.h>

#include "hash.h"
#include "store.h"
#include "stubs.h"

#define NATIVE(type, name) JNIEXPORT type JNICALL Java_dev_hotline_agent_code_Jvmti_##name
#define UNUSED __attribute__((unused))

static const jvmtiEvent EVENTS[] = {JVMTI_EVENT_COMPILED_METHOD_UNLOAD,
                                    JVMTI_EVENT_COMPILED_METHOD_LOAD,
                                    JVMTI_EVENT_DYNAMIC_CODE_GENERATED};

/* Made once and never disposed of, since a callback may be running at any time. */
static jvmtiEnv *environment;

/* The clock of System.nanoTime, and so of the samples. */
static int64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

/* Set while this thread takes a census. A replay's events come on the thread that asks for it. */
static _Thread_local buffer *counted;

/* Tells code apart from what is compiled to its address later, with other debug records. */
static int64_t fingerprint(jmethodID method, jint size, const void *code, jint records) {
  uint64_t parts[] = {(uintptr_t)method, (uint64_t)size, (uintptr_t)code, (uint64_t)records};
  uint64_t hash = 0;
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
    hash = hash_add(hash, parts[i]);
  }
  return (int64_t)hash;
}

static void JNICALL on_load(jvmtiEnv *jvmti, jmethodID method, jint size, const void *code,
                            jint map_length, UNUSED const jvmtiAddrLocationMap *map,
                            const void *info) {
  if (size > 0 && store_wants((uintptr_t)code, (size_t)size, method)) {
    int64_t loaded = now();
    copy *made = copy_make(jvmti, method, code, size, info);
    store_load((uintptr_t)code, (size_t)size, method, made, loaded);
  }
  if (counted != NULL) {
    buffer_add_long(counted, store_find((uintptr_t)code, now()));
    buffer_add_long(counted, fingerprint(method, size, code, map_length));
  }
}

static void JNICALL on_unload(UNUSED jvmtiEnv *jvmti, UNUSED jmethodID method, const void *code) {
  store_unload((uintptr_t)code, now());
}

static void JNICALL on_stub(UNUSED jvmtiEnv *jvmti, const char *name, const void *code,
                            UNUSED jint size) {
  stubs_add(name, (uintptr_t)code);
}

static bool set_events(jvmtiEventMode mode) {
  bool set = true;
  for (size_t i = 0; i < sizeof EVENTS / sizeof *EVENTS; i++) {
    set &= (*environment)->SetEventNotificationMode(environment, mode, EVENTS[i], NULL) ==
           JVMTI_ERROR_NONE;
  }
  return set;
}

static bool connect_to(JNIEnv *jni) {
  JavaVM *vm;
  jvmtiEnv *jvmti;
  jvmtiCapabilities capabilities = {.can_generate_compiled_method_load_events = 1,
                                    .can_get_line_numbers = 1};
  jvmtiEventCallbacks callbacks = {.CompiledMethodLoad = on_load,
                                   .CompiledMethodUnload = on_unload,
                                   .DynamicCodeGenerated = on_stub};
  if (environment == NULL && (*jni)->GetJavaVM(jni, &vm) == JNI_OK &&
      (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_1_0) == JNI_OK &&
      (*jvmti)->AddCapabilities(jvmti, &capabilities) == JVMTI_ERROR_NONE &&
      (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks) == JVMTI_ERROR_NONE) {
    environment = jvmti;
  }
  return environment != NULL;
}

/* Frees the buffer. Returns NULL if it had failed, or with an OutOfMemoryError pending. */
static jbyteArray to_java(JNIEnv *jni, buffer *from) {
  jbyteArray array = from->failed ? NULL : (*jni)->NewByteArray(jni, (jsize)from->size);
  if (array != NULL && from->size > 0) {
    (*jni)->SetByteArrayRegion(jni, array, 0, (jsize)from->size, (const jbyte *)from->bytes);
  }
  buffer_free(from);
  return array;
}

NATIVE(jboolean, start)(JNIEnv *jni, UNUSED jclass type, jlong cap) {
  store_open((size_t)cap);
  return connect_to(jni) && set_events(JVMTI_ENABLE);
}

NATIVE(void, stop)(UNUSED JNIEnv *jni, UNUSED jclass type) {
  if (environment != NULL) {
    set_events(JVMTI_DISABLE);
  }
  store_close();
  buffer stubs = stubs_take();
  buffer_free(&stubs);
}

NATIVE(void, replayCode)(UNUSED JNIEnv *jni, UNUSED jclass type) {
  (*environment)->GenerateEvents(environment, JVMTI_EVENT_COMPILED_METHOD_LOAD);
}

NATIVE(jbyteArray, census)(JNIEnv *jni, UNUSED jclass type) {
  buffer pieces = {0};
  counted = &pieces;
  (*environment)->GenerateEvents(environment, JVMTI_EVENT_COMPILED_METHOD_LOAD);
  counted = NULL;
  return to_java(jni, &pieces);
}

NATIVE(void, replayStubs)(UNUSED JNIEnv *jni, UNUSED jclass type) {
  (*environment)->GenerateEvents(environment, JVMTI_EVENT_DYNAMIC_CODE_GENERATED);
}

NATIVE(jlong, find)(UNUSED JNIEnv *jni, UNUSED jclass type, jlong address, jlong nanos) {
  return store_find((uintptr_t)address, nanos);
}

NATIVE(jbyteArray, take)(JNIEnv *jni, UNUSED jclass type, jlong address, jlong id) {
  copy *code = store_take((uintptr_t)address, id);
  if (code == NULL) {
    return NULL;
  }
  buffer written = {0};
  copy_write(code, &written);
  copy_free(code);
  return to_java(jni, &written);
}

NATIVE(jboolean, missed)(UNUSED JNIEnv *jni, UNUSED jclass type) { return store_missed(); }

NATIVE(jbyteArray, takeStubs)(JNIEnv *jni, UNUSED jclass type) {
  buffer stubs = stubs_take();
  return to_java(jni, &stubs);
}

/* The JVM counts them in a private field, which JNI may read. */
NATIVE(jlong, redefinitions)(JNIEnv *jni, jclass type, jobjectArray classes) {
  jfieldID count =
      (*jni)->GetFieldID(jni, (*jni)->GetObjectClass(jni, type), "classRedefinedCount", "I");
  (*jni)->ExceptionClear(jni);
  jlong sum = 0;
  for (jsize left = count == NULL ? 0 : (*jni)->GetArrayLength(jni, classes); left > 0; left--) {
    jobject one = (*jni)->GetObjectArrayElement(jni, classes, left - 1);
    sum += (*jni)->GetIntField(jni, one, count);
    (*jni)->DeleteLocalRef(jni, one);
  }
  return sum;
}

/* For host.Jvm. JNI may call what java.base does not export. */
JNIEXPORT jobjectArray JNICALL
Java_dev_hotline_agent_host_Jvm_runtimeArguments(JNIEnv *jni, UNUSED jclass type) {
  jclass vm = (*jni)->FindClass(jni, "jdk/internal/misc/VM");
  jmethodID get = vm == NULL ? NULL
                             : (*jni)->GetStaticMethodID(jni, vm, "getRuntimeArguments",
                                                         "()[Ljava/lang/String;");
  return get == NULL ? NULL : (*jni)->CallStaticObjectMethod(jni, vm, get);
}
