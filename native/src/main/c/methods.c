#include "methods.h"

#include <pthread.h>
#include <stdlib.h>

#include "hash.h"

enum { BUCKETS = 1 << 14 };

/* A redefined method keeps its id. An edit above it changes only its lines. */
typedef struct {
  jint length;
  uint64_t lines_hash;
} version;

typedef struct {
  jint count;
  jvmtiLineNumberEntry *entries;
} line_table;

struct method {
  method *next;
  jmethodID id;
  version version;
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

static line_table lines_of(jvmtiEnv *jvmti, jmethodID id) {
  line_table lines = {0};
  return (*jvmti)->GetLineNumberTable(jvmti, id, &lines.count, &lines.entries) == JVMTI_ERROR_NONE
             ? lines
             : (line_table){0};
}

static version version_of(jvmtiEnv *jvmti, jmethodID id, line_table lines) {
  jlocation first;
  jlocation last;
  bool has_bytecode = (*jvmti)->GetMethodLocation(jvmti, id, &first, &last) == JVMTI_ERROR_NONE;
  uint64_t hash = 0;
  for (jint i = 0; i < lines.count; i++) {
    hash = hash_add(hash, (uint64_t)lines.entries[i].start_location << 32 |
                              (uint32_t)lines.entries[i].line_number);
  }
  return (version){.length = has_bytecode ? (jint)last + 1 : 0, .lines_hash = hash};
}

static void describe_lines(line_table lines, buffer *to) {
  buffer_add_number(to, (uint64_t)lines.count);
  for (jint i = 0; i < lines.count; i++) {
    buffer_add_number(to, (uint64_t)lines.entries[i].start_location);
    buffer_add_number(to, (uint32_t)lines.entries[i].line_number);
  }
}

static bool describe(jvmtiEnv *jvmti, method *it, line_table lines) {
  jclass owner;
  char *signature = NULL;
  char *name = NULL;
  char *descriptor = NULL;
  bool known = (*jvmti)->GetMethodDeclaringClass(jvmti, it->id, &owner) == JVMTI_ERROR_NONE &&
               (*jvmti)->GetClassSignature(jvmti, owner, &signature, NULL) == JVMTI_ERROR_NONE &&
               (*jvmti)->GetMethodName(jvmti, it->id, &name, &descriptor, NULL) == JVMTI_ERROR_NONE;
  if (known) {
    /* Enough for most, since growing by steps would leave holes in the heap. */
    buffer_reserve(&it->description, 128 + 4 * (size_t)lines.count);
    buffer_add_string(&it->description, signature);
    buffer_add_string(&it->description, name);
    buffer_add_string(&it->description, descriptor);
    buffer_add_number(&it->description, (uint64_t)it->version.length);
    describe_lines(lines, &it->description);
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

static method *acquire(jvmtiEnv *jvmti, jmethodID id, line_table lines) {
  version now = version_of(jvmti, id, lines);
  pthread_mutex_lock(&lock);
  method *it = *bucket_of(id);
  while (it != NULL && (it->id != id || it->version.length != now.length ||
                        it->version.lines_hash != now.lines_hash)) {
    it = it->next;
  }
  if (it != NULL) {
    it->references++;
  }
  pthread_mutex_unlock(&lock);
  if (it != NULL || (it = malloc(sizeof *it)) == NULL) {
    return it;
  }

  *it = (method){.id = id, .version = now, .references = 1};
  if (!describe(jvmti, it, lines)) {
    destroy(it);
    return NULL;
  }
  pthread_mutex_lock(&lock);
  it->next = *bucket_of(id);
  *bucket_of(id) = it;
  pthread_mutex_unlock(&lock);
  return it;
}

method *method_acquire(jvmtiEnv *jvmti, jmethodID id) {
  if (id == NULL) {
    return NULL;
  }
  line_table lines = lines_of(jvmti, id);
  method *it = acquire(jvmti, id, lines);
  release_from_jvm(jvmti, lines.entries);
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
