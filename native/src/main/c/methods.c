#include "methods.h"

#include <pthread.h>
#include <stdlib.h>

enum { BUCKETS = 1 << 14 };

struct method {
  method *next;
  jmethodID id;
  jint length;
  size_t references;
  buffer description;
};

/* Never held across a call into the JVM, which may stop at a safepoint. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static method *buckets[BUCKETS];

static method **bucket_of(jmethodID id) {
  return &buckets[((uintptr_t)id / sizeof(void *)) % BUCKETS];
}

static void release_from_jvm(jvmtiEnv *jvmti, void *memory) { (*jvmti)->Deallocate(jvmti, memory); }

static void describe_lines(jvmtiEnv *jvmti, jmethodID id, buffer *to) {
  jint count = 0;
  jvmtiLineNumberEntry *lines = NULL;
  if ((*jvmti)->GetLineNumberTable(jvmti, id, &count, &lines) != JVMTI_ERROR_NONE) {
    buffer_add_int(to, 0);
    return;
  }
  buffer_add_int(to, count);
  for (jint i = 0; i < count; i++) {
    buffer_add_int(to, (int32_t)lines[i].start_location);
    buffer_add_int(to, lines[i].line_number);
  }
  release_from_jvm(jvmti, lines);
}

static bool describe(jvmtiEnv *jvmti, method *it) {
  jclass owner;
  char *signature = NULL;
  char *name = NULL;
  char *descriptor = NULL;
  bool known = (*jvmti)->GetMethodDeclaringClass(jvmti, it->id, &owner) == JVMTI_ERROR_NONE &&
               (*jvmti)->GetClassSignature(jvmti, owner, &signature, NULL) == JVMTI_ERROR_NONE &&
               (*jvmti)->GetMethodName(jvmti, it->id, &name, &descriptor, NULL) == JVMTI_ERROR_NONE;
  if (known) {
    buffer_add_string(&it->description, signature);
    buffer_add_string(&it->description, name);
    buffer_add_string(&it->description, descriptor);
    buffer_add_int(&it->description, it->length);
    describe_lines(jvmti, it->id, &it->description);
    buffer_trim(&it->description);
  }
  release_from_jvm(jvmti, signature);
  release_from_jvm(jvmti, name);
  release_from_jvm(jvmti, descriptor);
  return known && !it->description.failed;
}

static void destroy(method *it) {
  buffer_free(&it->description);
  free(it);
}

method *method_acquire(jvmtiEnv *jvmti, jmethodID id) {
  if (id == NULL) {
    return NULL;
  }
  /* A redefined method keeps its id, and its length tells the versions apart. */
  jlocation first;
  jlocation last;
  bool has_bytecode = (*jvmti)->GetMethodLocation(jvmti, id, &first, &last) == JVMTI_ERROR_NONE;
  jint length = has_bytecode ? (jint)last + 1 : 0;

  pthread_mutex_lock(&lock);
  method *it = *bucket_of(id);
  while (it != NULL && (it->id != id || it->length != length)) {
    it = it->next;
  }
  if (it != NULL) {
    it->references++;
  }
  pthread_mutex_unlock(&lock);
  if (it != NULL || (it = malloc(sizeof *it)) == NULL) {
    return it;
  }

  *it = (method){.id = id, .length = length, .references = 1};
  if (!describe(jvmti, it)) {
    destroy(it);
    return NULL;
  }
  pthread_mutex_lock(&lock);
  it->next = *bucket_of(id);
  *bucket_of(id) = it;
  pthread_mutex_unlock(&lock);
  return it;
}

void method_release(method *it) {
  pthread_mutex_lock(&lock);
  if (--it->references == 0) {
    method **link = bucket_of(it->id);
    while (*link != it) {
      link = &(*link)->next;
    }
    *link = it->next;
    destroy(it);
  }
  pthread_mutex_unlock(&lock);
}

void method_write(const method *it, buffer *to) {
  buffer_add(to, it->description.bytes, it->description.size);
}
