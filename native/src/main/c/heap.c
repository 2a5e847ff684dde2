#include "heap.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "allocations.h"
#include "bridge.h"
#include "spacing.h"
#include "structs.h"
#include "system.h"

enum { QUEUE_BYTES = 32 << 20, JVM_DEFAULT_MEAN = 512 << 10 };

/*
 * The releases in which a thread's countdown is known to follow its count of bytes. HotSpot
 * declares the two and the buffer before them in code that all its platforms share.
 */
enum { FIRST_STEERED = 11, LAST_STEERED = 25 };

/* The JVM draws no distance that is longer than this many means. */
enum { LONGEST_JVM_DRAW = 19 };

/* Its own draw holds when it withholds an event, as while a virtual thread is being mounted. */
enum { JVM_DRAWS_PER_MEAN = 16 };

static const jvmtiCapabilities CAPABILITIES = {.can_generate_sampled_object_alloc_events = 1,
                                               .can_get_line_numbers = 1};

static JavaVM *vm;
/* Made once and never disposed of, since a callback may be running at any time. */
static jvmtiEnv *jvmti;
static const volatile unsigned *collection_counts;

/* Where a thread's fields lie from its JNIEnv. */
static struct {
  bool known;
  int release;
  intptr_t retired_bytes;
  intptr_t buffer_start;
  intptr_t buffer_top;
} fields;

static atomic_uint_least64_t mean;
static atomic_int most_frames;
static atomic_uint recording;

/* A virtual thread uses its carrier's, as it does the JVM's count. */
typedef struct {
  unsigned recording;
  spacing spacing;
} allocator;

/* _Thread_local would tie the library to glibc's loader, and musl's could not load it. */
static pthread_key_t allocators;

/* The calling thread's, or NULL if its fields are unknown or there is no memory. */
static allocator *this_allocator(void) {
  /* The JVM has read with no order whether to call us. */
  atomic_thread_fence(memory_order_acquire);
  allocator *self = fields.known ? pthread_getspecific(allocators) : NULL;
  if (fields.known && self == NULL && (self = calloc(1, sizeof *self)) != NULL &&
      pthread_setspecific(allocators, self) != 0) {
    free(self);
    return NULL;
  }
  return self;
}

static volatile uint64_t *field(JNIEnv *jni, intptr_t offset) {
  return (volatile uint64_t *)((char *)jni + offset);
}

/* A collection may take the buffer away meanwhile, and then adds it to the retired bytes. */
static uint64_t allocated_by(JNIEnv *jni, uint64_t *in_buffer) {
  uint64_t retired;
  uint64_t start;
  uint64_t top;
  do {
    retired = *field(jni, fields.retired_bytes);
    atomic_thread_fence(memory_order_acquire);
    start = *field(jni, fields.buffer_start);
    top = *field(jni, fields.buffer_top);
    atomic_thread_fence(memory_order_acquire);
  } while (retired != *field(jni, fields.retired_bytes));
  *in_buffer = start == 0 || top < start ? 0 : top - start;
  return retired + *in_buffer;
}

static void begin_spacing(allocator *self, JNIEnv *jni, uint64_t allocated) {
  self->recording = recording;
  self->spacing = spacing_from(allocated, mean, (uint64_t)nano_time() ^ (uintptr_t)jni << 16);
}

/* The JVM has just drawn a distance, so a word that cannot be one is not the countdown. */
static void set_countdown(const allocator *self, JNIEnv *jni, uint64_t allocated) {
  volatile uint64_t *countdown = field(jni, fields.retired_bytes) + 1;
  if (*countdown <= LONGEST_JVM_DRAW * mean) {
    *countdown = spacing_countdown(&self->spacing, allocated, fields.release);
  }
}

static bool is_sample(JNIEnv *jni, uint64_t size) {
  allocator *self = this_allocator();
  if (self == NULL) {
    return !fields.known;
  }
  uint64_t in_buffer;
  uint64_t allocated = allocated_by(jni, &in_buffer);
  /* The JVM has chosen an older thread's first. It errs only where the object begins a buffer. */
  bool is_first = self->recording != recording;
  bool chosen = is_first && in_buffer != size;
  if (is_first) {
    begin_spacing(self, jni, chosen ? allocated : allocated - size);
  }
  chosen |= spacing_reached(&self->spacing, allocated);
  set_countdown(self, jni, allocated);
  return chosen;
}

/* All collections above the full ones. HotSpot counts those in the next field. */
static jlong count_collections(void) {
  return (jlong)((uint64_t)collection_counts[0] << 32 | collection_counts[1]);
}

static void JNICALL on_thread(UNUSED jvmtiEnv *env, JNIEnv *jni, UNUSED jthread started) {
  allocator *self = this_allocator();
  if (self == NULL) {
    return;
  }
  uint64_t in_buffer;
  uint64_t allocated = allocated_by(jni, &in_buffer);
  begin_spacing(self, jni, allocated);
  set_countdown(self, jni, allocated);
}

static void JNICALL on_object(UNUSED jvmtiEnv *env, JNIEnv *jni, UNUSED jthread by, jobject object,
                              jclass type, jlong size) {
  if (!is_sample(jni, (uint64_t)size)) {
    return;
  }
  jint most = most_frames;
  jvmtiFrameInfo *frames = malloc((size_t)most * sizeof *frames);
  jvmtiThreadInfo info = {0};
  char *signature = NULL;
  allocation it = {
      .object = object, .nanos = nano_time(), .size = (uint64_t)size, .frames = frames};
  if (frames != NULL &&
      (*jvmti)->GetStackTrace(jvmti, NULL, 0, most, frames, &it.depth) == JVMTI_ERROR_NONE &&
      (*jvmti)->GetClassSignature(jvmti, type, &signature, NULL) == JVMTI_ERROR_NONE) {
    /* A thread that native code is attaching has no name yet. */
    bool named = (*jvmti)->GetThreadInfo(jvmti, NULL, &info) == JVMTI_ERROR_NONE;
    it.thread = named && info.name != NULL ? info.name : "";
    it.signature = signature;
    it.collections = collection_counts == NULL ? 0 : (uint64_t)count_collections();
    allocations_add(jvmti, jni, &it);
  } else {
    allocations_lose();
  }
  (*jvmti)->Deallocate(jvmti, (unsigned char *)info.name);
  (*jvmti)->Deallocate(jvmti, (unsigned char *)signature);
  free(frames);
}

/* The address of the JVM's own object for this thread, or 0. */
static uintptr_t this_thread(JNIEnv *jni) {
  jthread self;
  if ((*jvmti)->GetCurrentThread(jvmti, &self) != JVMTI_ERROR_NONE) {
    return 0;
  }
  jfieldID address = (*jni)->GetFieldID(jni, (*jni)->GetObjectClass(jni, self), "eetop", "J");
  (*jni)->ExceptionClear(jni);
  return address == NULL ? 0 : (uintptr_t)(*jni)->GetLongField(jni, self, address);
}

static void find_fields(JNIEnv *jni, jint release) {
  uintptr_t heap = struct_static(vm, "Universe", "_collectedHeap");
  uintptr_t counts = struct_offset(vm, "CollectedHeap", "_total_collections");
  collection_counts = heap == 0 || counts == 0 ? NULL : (unsigned *)(word_at(heap) + counts);

  uintptr_t self = this_thread(jni);
  uintptr_t buffer = struct_offset(vm, "Thread", "_tlab");
  uintptr_t retired = struct_offset(vm, "Thread", "_allocated_bytes");
  uintptr_t start = struct_offset(vm, "ThreadLocalAllocBuffer", "_start");
  uintptr_t top = struct_offset(vm, "ThreadLocalAllocBuffer", "_top");
  fields.known = release >= FIRST_STEERED && release <= LAST_STEERED && sizeof(size_t) == 8 &&
                 self != 0 && buffer != 0 && top != 0 &&
                 retired == buffer + struct_size(vm, "ThreadLocalAllocBuffer") &&
                 pthread_key_create(&allocators, free) == 0;
  fields.release = release;
  fields.retired_bytes = (intptr_t)(self + retired - (uintptr_t)jni);
  fields.buffer_start = (intptr_t)(self + buffer + start - (uintptr_t)jni);
  fields.buffer_top = (intptr_t)(self + buffer + top - (uintptr_t)jni);
}

static bool set_events(jvmtiEventMode mode) {
  jvmtiError threads =
      fields.known ? (*jvmti)->SetEventNotificationMode(jvmti, mode, JVMTI_EVENT_THREAD_START, NULL)
                   : JVMTI_ERROR_NONE;
  return (*jvmti)->SetEventNotificationMode(jvmti, mode, JVMTI_EVENT_SAMPLED_OBJECT_ALLOC, NULL) ==
             JVMTI_ERROR_NONE &&
         threads == JVMTI_ERROR_NONE;
}

/* Only one agent at a time may have the capability. */
static void stopAllocations(STATIC) {
  set_events(JVMTI_DISABLE);
  (*jvmti)->SetHeapSamplingInterval(jvmti, JVM_DEFAULT_MEAN);
  jvmtiCapabilities sampling = {.can_generate_sampled_object_alloc_events = 1};
  (*jvmti)->RelinquishCapabilities(jvmti, &sampling);
}

static jboolean startAllocations(STATIC, jint release, jint bytes, jint frames, jboolean follows) {
  if (jvmti == NULL) {
    if ((*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_11) != JNI_OK) {
      return false;
    }
    find_fields(jni, release);
  }
  if ((*jvmti)->AddCapabilities(jvmti, &CAPABILITIES) != JVMTI_ERROR_NONE) {
    return false;
  }
  mean = (uint64_t)bytes;
  most_frames = frames;
  recording++;
  jvmtiEventCallbacks callbacks = {.ThreadStart = on_thread, .SampledObjectAlloc = on_object};
  jint interval = fields.known ? bytes / JVM_DRAWS_PER_MEAN : bytes;
  if (allocations_open(QUEUE_BYTES, follows) &&
      (*jvmti)->SetEventCallbacks(jvmti, &callbacks, sizeof callbacks) == JVMTI_ERROR_NONE &&
      (*jvmti)->SetHeapSamplingInterval(jvmti, interval) == JVMTI_ERROR_NONE &&
      set_events(JVMTI_ENABLE)) {
    return true;
  }
  stopAllocations(jni, type);
  allocations_close(jni);
  return false;
}

static jbyteArray takeAllocations(STATIC) {
  buffer batch = allocations_peek();
  jbyteArray array = batch.size == 0 ? NULL : (*jni)->NewByteArray(jni, (jsize)batch.size);
  if (array != NULL) {
    (*jni)->SetByteArrayRegion(jni, array, 0, (jsize)batch.size, (const jbyte *)batch.bytes);
    allocations_drop();
  }
  return array;
}

static jlong lostAllocations(STATIC) { return (jlong)allocations_lost(); }

static void forgetAllocators(STATIC) { allocations_forget_methods(); }

static jboolean isFreed(STATIC, jint slot) { return allocations_is_freed(jni, slot); }

static void unfollow(STATIC, jint slot) { allocations_release(jni, slot); }

static void closeAllocations(STATIC) { allocations_close(jni); }

static jlong collections(STATIC) { return collection_counts == NULL ? 0 : count_collections(); }

static const JNINativeMethod METHODS[] = {
    METHOD(startAllocations, "(IIIZ)Z"),
    METHOD(takeAllocations, "()[B"),
    METHOD(lostAllocations, "()J"),
    METHOD(forgetAllocators, "()V"),
    METHOD(isFreed, "(I)Z"),
    METHOD(unfollow, "(I)V"),
    METHOD(stopAllocations, "()V"),
    METHOD(closeAllocations, "()V"),
    METHOD(collections, "()J"),
};

void heap_bind(JNIEnv *jni, jclass type) {
  (*jni)->GetJavaVM(jni, &vm);
  (*jni)->RegisterNatives(jni, type, METHODS, sizeof METHODS / sizeof *METHODS);
}
