#include "fake_jvm.h"

#include <string.h>

#include "check.h"

#define UNUSED __attribute__((unused))

static fake_method *method_of(jmethodID id) { return (fake_method *)(void *)id; }

jmethodID id_of(fake_method *method) { return (jmethodID)(void *)method; }

static jvmtiError deallocate(UNUSED jvmtiEnv *env, unsigned char *memory) {
  free(memory);
  return JVMTI_ERROR_NONE;
}

static jvmtiError get_class(UNUSED jvmtiEnv *env, UNUSED jmethodID id, jclass *owner) {
  *owner = NULL;
  return JVMTI_ERROR_NONE;
}

static jvmtiError get_signature(UNUSED jvmtiEnv *env, UNUSED jclass owner, char **signature,
                                UNUSED char **generic) {
  *signature = strdup("LOwner;");
  return JVMTI_ERROR_NONE;
}

static jvmtiError get_name(UNUSED jvmtiEnv *env, jmethodID id, char **name, char **descriptor,
                           UNUSED char **generic) {
  if (method_of(id)->name == NULL) {
    return JVMTI_ERROR_WRONG_PHASE;
  }
  method_of(id)->times_named++;
  *name = strdup(method_of(id)->name);
  *descriptor = strdup("()V");
  return JVMTI_ERROR_NONE;
}

static jvmtiError get_location(UNUSED jvmtiEnv *env, jmethodID id, jlocation *first,
                               jlocation *last) {
  *first = 0;
  *last = method_of(id)->length - 1;
  return method_of(id)->length == 0 ? JVMTI_ERROR_NATIVE_METHOD : JVMTI_ERROR_NONE;
}

static jvmtiError get_lines(UNUSED jvmtiEnv *env, jmethodID id, jint *count,
                            jvmtiLineNumberEntry **lines) {
  if (method_of(id)->line == 0) {
    return JVMTI_ERROR_ABSENT_INFORMATION;
  }
  *count = 1;
  *lines = aligned_alloc(sizeof **lines, sizeof **lines); /* No test makes this one fail. */
  **lines = (jvmtiLineNumberEntry){.start_location = 0, .line_number = method_of(id)->line};
  return JVMTI_ERROR_NONE;
}

static const struct jvmtiInterface_1_ FUNCTIONS = {
    .Deallocate = deallocate,
    .GetMethodDeclaringClass = get_class,
    .GetClassSignature = get_signature,
    .GetMethodName = get_name,
    .GetMethodLocation = get_location,
    .GetLineNumberTable = get_lines,
};
static jvmtiEnv environment = &FUNCTIONS;
jvmtiEnv *const fake_jvmti = &environment;

static jweak new_weak(UNUSED JNIEnv *jni, jobject object) {
  jobject *weak = aligned_alloc(sizeof *weak, sizeof *weak);
  *weak = object;
  return (jweak)(void *)weak;
}

static void delete_weak(UNUSED JNIEnv *jni, jweak weak) { free(weak); }

static jboolean is_same(UNUSED JNIEnv *jni, jobject weak, jobject other) {
  CHECK(other == NULL);
  return (*(fake_object **)(void *)weak)->freed;
}

static jint push_frame(UNUSED JNIEnv *jni, UNUSED jint capacity) { return JNI_OK; }

static jobject pop_frame(UNUSED JNIEnv *jni, UNUSED jobject result) { return NULL; }

static const struct JNINativeInterface_ JNI_FUNCTIONS = {
    .NewWeakGlobalRef = new_weak,
    .DeleteWeakGlobalRef = delete_weak,
    .IsSameObject = is_same,
    .PushLocalFrame = push_frame,
    .PopLocalFrame = pop_frame,
};
static JNIEnv jni_environment = &JNI_FUNCTIONS;
JNIEnv *const fake_jni = &jni_environment;

copy *plain_copy(fake_method *method, jint size) {
  static const char code[1 << 16];
  return copy_make(fake_jvmti, id_of(method), code, size, NULL);
}

int64_t read_number(reader *in) {
  uint64_t value = 0;
  for (int shift = 0;; shift += 7) {
    CHECK(in->at < in->from->size);
    uint8_t next = in->from->bytes[in->at++];
    value |= (uint64_t)(next & 0x7F) << shift;
    if (next < 0x80) {
      return (int64_t)value;
    }
  }
}

void expect_bytes(reader *in, const void *bytes, size_t size) {
  CHECK(in->at + size <= in->from->size);
  CHECK(memcmp(in->from->bytes + in->at, bytes, size) == 0);
  in->at += size;
}

void expect_string(reader *in, const char *string) {
  CHECK(read_number(in) == (int64_t)strlen(string));
  expect_bytes(in, string, strlen(string));
}

void expect_method(reader *in, const fake_method *method) {
  expect_string(in, "LOwner;");
  expect_string(in, method->name);
  expect_string(in, "()V");
  CHECK(read_number(in) == method->length);
  CHECK(read_number(in) == (method->line == 0 ? 0 : 1));
  if (method->line != 0) {
    CHECK(read_number(in) == 0);
    CHECK(read_number(in) == method->line);
  }
}
