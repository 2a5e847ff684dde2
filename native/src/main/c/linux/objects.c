#define _GNU_SOURCE
#include "objects.h"

#include <sys/uio.h>
#include <unistd.h>

#include "calls.h"
#include "flags.h"
#include "structs.h"

#define UNSAFE "jdk/internal/misc/Unsafe"

static pid_t process;
static bool compressed;
static uintptr_t base;
static int shift;
static uintptr_t value_at, coder_at, bytes_at;

static jobject find_unsafe(JNIEnv *jni) {
  jclass type = jdk_class(jni, UNSAFE);
  jfieldID field =
      type == NULL ? NULL : (*jni)->GetStaticFieldID(jni, type, "theUnsafe", "L" UNSAFE ";");
  return field == NULL ? NULL : (*jni)->GetStaticObjectField(jni, type, field);
}

/* Calls a method of Unsafe that returns a long, or returns 0. */
static uintptr_t ask_unsafe(JNIEnv *jni, const char *name, const char *descriptor, jvalue *given) {
  jobject unsafe = given[0].l == NULL ? NULL : find_unsafe(jni);
  jmethodID method =
      unsafe == NULL ? NULL : (*jni)->GetMethodID(jni, jdk_class(jni, UNSAFE), name, descriptor);
  jlong answer = method == NULL ? 0 : (*jni)->CallLongMethodA(jni, unsafe, method, given);
  bool failed = (*jni)->ExceptionCheck(jni);
  (*jni)->ExceptionClear(jni);
  return failed ? 0 : (uintptr_t)answer;
}

static jclass uninitialized(JNIEnv *jni, const char *name) {
  jclass classes = jdk_class(jni, "java/lang/Class");
  jmethodID for_name = (*jni)->GetStaticMethodID(
      jni, classes, "forName", "(Ljava/lang/String;ZLjava/lang/ClassLoader;)Ljava/lang/Class;");
  jclass type =
      (*jni)->CallStaticObjectMethod(jni, classes, for_name, text(jni, name), false, NULL);
  (*jni)->ExceptionClear(jni);
  return type;
}

uintptr_t field_offset(JNIEnv *jni, const char *type, const char *field) {
  jvalue given[] = {{.l = uninitialized(jni, type)}, {.l = text(jni, field)}};
  return ask_unsafe(jni, "objectFieldOffset", "(Ljava/lang/Class;Ljava/lang/String;)J", given);
}

uintptr_t instance_size(JavaVM *vm, JNIEnv *jni, const char *type) {
  uintptr_t klass_at = struct_static(vm, "java_lang_Class", "_klass_offset");
  uintptr_t layout_at = struct_offset(vm, "Klass", "_layout_helper");
  if (klass_at == 0 || layout_at == 0) {
    return 0;
  }
  jvalue given[] = {{.l = uninitialized(jni, type)}, {.j = *(const int *)klass_at}};
  uintptr_t klass = ask_unsafe(jni, "getLong", "(Ljava/lang/Object;J)J", given);
  return (uintptr_t)peek_int(klass, layout_at) & ~(sizeof(uintptr_t) - 1);
}

/* It is an int up to JDK 24. */
static uintptr_t first_byte_of_arrays(JNIEnv *jni) {
  jclass type = jdk_class(jni, UNSAFE);
  jfieldID field = (*jni)->GetStaticFieldID(jni, type, "ARRAY_BYTE_BASE_OFFSET", "J");
  if (field != NULL) {
    return (uintptr_t)(*jni)->GetStaticLongField(jni, type, field);
  }
  (*jni)->ExceptionClear(jni);
  field = (*jni)->GetStaticFieldID(jni, type, "ARRAY_BYTE_BASE_OFFSET", "I");
  (*jni)->ExceptionClear(jni);
  return field == NULL ? 0 : (uintptr_t)(*jni)->GetStaticIntField(jni, type, field);
}

static uintptr_t either(JavaVM *vm, const char *field, const char *older) {
  uintptr_t address = struct_static(vm, "CompressedOops", field);
  return address != 0 ? address : struct_static(vm, "CompressedOops", older);
}

bool objects_prepare(JavaVM *vm, JNIEnv *jni) {
  uintptr_t base_at = either(vm, "_base", "_narrow_oop._base");
  uintptr_t shift_at = either(vm, "_shift", "_narrow_oop._shift");
  if (base_at == 0 || shift_at == 0 || flag_find(vm, "UseZGC").old_value) {
    return false;
  }
  process = getpid();
  compressed = flag_find(vm, "UseCompressedOops").old_value;
  base = word_at(base_at);
  shift = *(const int *)shift_at;
  value_at = field_offset(jni, "java.lang.String", "value");
  coder_at = field_offset(jni, "java.lang.String", "coder");
  bytes_at = first_byte_of_arrays(jni);
  return value_at != 0 && coder_at != 0 && bytes_at != 0;
}

size_t peek(uintptr_t address, void *to, size_t size) {
  struct iovec into = {to, size};
  struct iovec from = {(void *)address, size};
  ssize_t got = process_vm_readv(process, &into, 1, &from, 1, 0);
  return got < 0 ? 0 : (size_t)got;
}

static uint64_t peek_number(uintptr_t object, uintptr_t offset, size_t size) {
  uint64_t number = 0;
  return object != 0 && peek(object + offset, &number, size) == size ? number : 0;
}

int peek_int(uintptr_t object, uintptr_t offset) {
  return (int)peek_number(object, offset, sizeof(int));
}

uintptr_t peek_reference(uintptr_t object, uintptr_t offset) {
  uintptr_t bits = peek_number(object, offset, compressed ? sizeof(uint32_t) : sizeof(uintptr_t));
  return compressed && bits != 0 ? base + (bits << shift) : bits;
}

size_t peek_string(uintptr_t string, char *to, size_t room, bool *wide) {
  uintptr_t array = peek_reference(string, value_at);
  /* With the longest header, an older JDK has a gap after the length. */
  size_t length = (size_t)peek_int(array, bytes_at > 20 ? 16 : bytes_at - sizeof(int));
  *wide = length > 0 && peek_number(string, coder_at, 1) != 0;
  return length == 0 ? 0 : peek(array + bytes_at, to, length < room ? length : room);
}
