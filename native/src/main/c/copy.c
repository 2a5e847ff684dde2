#include "copy.h"

#include <jvmticmlr.h>
#include <stdlib.h>

#include "methods.h"

/* The id is beside its description, so that a search for it stays in one array. */
typedef struct {
  jmethodID id;
  method *described;
} named;

struct copy {
  buffer methods; /* of named */
  buffer body;
};

static size_t method_count(const copy *it) { return it->methods.size / sizeof(named); }

static named method_at(const copy *it, size_t index) {
  return ((named *)(void *)it->methods.bytes)[index];
}

static size_t index_of(copy *it, jvmtiEnv *jvmti, jmethodID id) {
  for (size_t index = method_count(it); index-- > 0;) {
    if (method_at(it, index).id == id) {
      return index;
    }
  }
  named added = {id, method_acquire(jvmti, id)};
  if (added.described == NULL) {
    it->body.failed = true;
    return 0;
  }
  buffer_add(&it->methods, &added, sizeof added);
  if (it->methods.failed) {
    method_release(added.described);
    it->body.failed = true;
  }
  return method_count(it) - 1;
}

/* The JVM lists a record's frames from the innermost. */
static jint shared_frames(const PCStackInfo *one, const PCStackInfo *other) {
  jint shared = 0;
  for (jint i = one->numstackframes - 1, j = other->numstackframes - 1;
       i >= 0 && j >= 0 && one->methods[i] == other->methods[j] && one->bcis[i] == other->bcis[j];
       i--, j--) {
    shared++;
  }
  return shared;
}

static void add_records(copy *it, jvmtiEnv *jvmti, uintptr_t code,
                        const jvmtiCompiledMethodLoadInlineRecord *records) {
  const PCStackInfo *last = NULL;
  for (jint i = 0; i < records->numpcs && !it->body.failed; i++) {
    const PCStackInfo *record = &records->pcinfo[i];
    uintptr_t from = last == NULL ? code : (uintptr_t)last->pc;
    if ((uintptr_t)record->pc < from + (last != NULL)) {
      continue;
    }
    jint shared = last == NULL ? 0 : shared_frames(record, last);
    buffer_add_number(&it->body, (uintptr_t)record->pc - from);
    buffer_add_number(&it->body, (uint64_t)shared);
    buffer_add_number(&it->body, (uint64_t)(record->numstackframes - shared));
    for (jint frame = record->numstackframes - shared - 1; frame >= 0; frame--) {
      jint bci = record->bcis[frame];
      buffer_add_number(&it->body, index_of(it, jvmti, record->methods[frame]));
      buffer_add_number(&it->body, bci < 0 ? 0 : (uint64_t)bci + 1);
    }
    last = record;
  }
}

copy *copy_make(jvmtiEnv *jvmti, jmethodID id, const void *code, jint size, const void *info) {
  copy *it = calloc(1, sizeof *it);
  if (it == NULL) {
    return NULL;
  }
  index_of(it, jvmti, id);
  const jvmtiCompiledMethodLoadRecordHeader *header = info;
  while (header != NULL && header->kind != JVMTI_CMLR_INLINE_INFO) {
    header = header->next;
  }
  const jvmtiCompiledMethodLoadInlineRecord *records = (const void *)header;
  /* Most records bring one or two frames. Growing by steps would leave holes in the heap. */
  buffer_reserve(&it->body,
                 32 + (size_t)size + (records == NULL ? 0 : 8 * (size_t)records->numpcs));
  buffer_add_number(&it->body, (uintptr_t)code);
  buffer_add_number(&it->body, (uint64_t)size);
  buffer_add(&it->body, code, (size_t)size);
  if (records != NULL) {
    add_records(it, jvmti, (uintptr_t)code, records);
  }
  if (it->body.failed) {
    copy_free(it);
    return NULL;
  }
  buffer_trim(&it->methods);
  buffer_trim(&it->body);
  return it;
}

void copy_free(copy *it) {
  if (it == NULL) {
    return;
  }
  for (size_t index = 0; index < method_count(it); index++) {
    method_release(method_at(it, index).described);
  }
  buffer_free(&it->methods);
  buffer_free(&it->body);
  free(it);
}

size_t copy_size(const copy *it) { return sizeof *it + it->methods.capacity + it->body.capacity; }

void copy_write(const copy *it, buffer *to) {
  buffer_add_number(to, method_count(it));
  for (size_t index = 0; index < method_count(it); index++) {
    method_write(method_at(it, index).described, to);
  }
  buffer_add(to, it->body.bytes, it->body.size);
}
