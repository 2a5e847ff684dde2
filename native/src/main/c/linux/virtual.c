#define _GNU_SOURCE
#include "virtual.h"

#include <pthread.h>
#include <unistd.h>

#include "blobs.h"
#include "objects.h"
#include "processor.h"
#include "profiler.h"
#include "structs.h"

/* In words from the link of an interpreter's frame. The last is enough on each processor. */
enum { CALLERS_SP = -1, METHOD = -3, FIXED_WORDS = 10 };
/* A mock stack begins with two spare words, a link and a return address. */
enum { FIRST_LINK = 2, FIRST_FRAME = 4 };
/* The addresses that mark a sample of callers. See "Notes" in docs/reference/profile-format.md. */
enum { ALL_CALLERS = 0x10, SOME_CALLERS = 0x20 };
enum { MOCK_WORDS = 4096, WINDOW_WORDS = 256, STACK_NEEDED = 160 << 10 };
enum { MOST_THREAD_BYTES = 4096, MOST_CHUNKS = 64 };

static _Atomic bool ready;
static pthread_key_t key; /* Leads to the JVM's record of the calling thread. */
static uintptr_t java_threads_table;
static struct {
  uintptr_t carrier, mounted, stack_base, stack_size;
  uintptr_t name, continuation, tail, parent, sp, bottom, stack;
} at;

/* A stack that has just what async-profiler reads of each frame. */
typedef struct {
  uintptr_t words[MOCK_WORDS];
  size_t size;
  uintptr_t window[WINDOW_WORDS];
  uintptr_t window_at;
  size_t window_bytes;
} mock;

/* A thread's JNIEnv is a part of its record. */
static bool find_key(JNIEnv *jni) {
  /* musl has fewer keys than glibc, and does not check the one that it is given. */
  for (key = 0; key < sysconf(_SC_THREAD_KEYS_MAX); key++) {
    uintptr_t record = (uintptr_t)pthread_getspecific(key);
    if (record != 0 && (uintptr_t)jni - record - 1 < MOST_THREAD_BYTES) {
      java_threads_table = word_at(record);
      return true;
    }
  }
  return false;
}

void virtual_prepare(JavaVM *vm, JNIEnv *jni) {
  at.mounted = struct_offset(vm, "JavaThread", "_vthread");
  if (ready || at.mounted == 0 || !find_key(jni) || !objects_prepare(vm, jni)) {
    return;
  }
  const char *chunk = "jdk.internal.vm.StackChunk";
  at.carrier = struct_offset(vm, "JavaThread", "_threadObj");
  at.stack_base = struct_offset(vm, "JavaThread", "_stack_base");
  at.stack_size = struct_offset(vm, "JavaThread", "_stack_size");
  at.name = field_offset(jni, "java.lang.Thread", "name");
  at.continuation = field_offset(jni, "java.lang.VirtualThread", "cont");
  at.tail = field_offset(jni, "jdk.internal.vm.Continuation", "tail");
  at.parent = field_offset(jni, chunk, "parent");
  at.sp = field_offset(jni, chunk, "sp");
  at.bottom = field_offset(jni, chunk, "bottom");
  at.stack = instance_size(vm, jni, chunk);
  ready = at.carrier != 0 && at.name != 0;
}

uintptr_t virtual_thread(void) {
  uintptr_t record = ready ? (uintptr_t)pthread_getspecific(key) : 0;
  if (record == 0 || word_at(record) != java_threads_table) {
    return 0;
  }
  uintptr_t mounted = word_at(record + at.mounted);
  uintptr_t carrier = word_at(record + at.carrier);
  uintptr_t object = mounted == 0 || carrier == 0 ? 0 : word_at(mounted);
  return object == 0 || object == word_at(carrier) ? 0 : object;
}

size_t virtual_name(uintptr_t thread, char *to, size_t room, bool *wide) {
  return peek_string(peek_reference(thread, at.name), to, room, wide);
}

static uintptr_t word_in_heap(mock *stack, uintptr_t address) {
  if (address % WORD != 0) {
    return 0;
  } else if (address - stack->window_at >= stack->window_bytes) {
    stack->window_at = address - FIXED_WORDS * WORD;
    stack->window_bytes = peek(stack->window_at, stack->window, sizeof stack->window);
  }
  uintptr_t offset = address - stack->window_at;
  return offset < stack->window_bytes ? stack->window[offset / WORD] : 0;
}

/* In a chunk, a link is a number of words from where it stands or from its frame. */
static uintptr_t follow(mock *stack, uintptr_t from, int slot) {
  return from + WORD * word_in_heap(stack, from + (uintptr_t)(slot * WORD));
}

/* Makes room for a frame, and links the one before to it. Returns NULL if there is none. */
static uintptr_t *add_frame(mock *stack, uintptr_t pc, size_t words) {
  uintptr_t *frame = &stack->words[stack->size];
  if (words < 2 || words > MOCK_WORDS - stack->size) {
    return NULL;
  }
  frame[-1] = pc;
  frame[-2] = (uintptr_t)(frame + FIXED_WORDS);
  stack->size += words;
  return frame;
}

/* Returns whether it has added them all. */
static bool add_chunk(mock *stack, uintptr_t chunk) {
  uintptr_t sp = chunk + at.stack + WORD * (uintptr_t)peek_int(chunk, at.sp);
  uintptr_t end = chunk + at.stack + WORD * (uintptr_t)peek_int(chunk, at.bottom);
  for (uintptr_t own_sp = sp; sp + 2 * WORD < end;) {
    uintptr_t pc = word_in_heap(stack, sp - WORD);
    size_t words = is_in_interpreter(pc)   ? FIXED_WORDS + 2
                   : is_return_address(pc) ? blob_at(pc).frame_bytes / WORD
                                           : 0;
    uintptr_t *frame = add_frame(stack, pc, words);
    if (frame == NULL) {
      return false;
    } else if (is_in_interpreter(pc)) {
      uintptr_t fp = follow(stack, sp - 2 * WORD, 0);
      frame += FIXED_WORDS;
      frame[BYTECODE] = word_in_heap(stack, fp + (uintptr_t)(BYTECODE * WORD));
      frame[METHOD] = word_in_heap(stack, fp + (uintptr_t)(METHOD * WORD));
      frame[CALLERS_SP] = (uintptr_t)(frame + 2);
      own_sp = follow(stack, fp, CALLERS_SP);
      sp = follow(stack, fp, LOCALS) + WORD >= end ? end : fp + 2 * WORD;
    } else {
      own_sp = sp = own_sp + words * WORD;
    }
  }
  return true;
}

/* Not inlined, so that its large frame is made only where there is room. */
__attribute__((noinline)) static void sample_chunks(uintptr_t chunk, siginfo_t *signal) {
  mock stack;
  stack.size = FIRST_FRAME;
  stack.window_at = stack.window_bytes = 0;
  bool whole = true;
  for (int left = MOST_CHUNKS; chunk != 0 && whole; chunk = peek_reference(chunk, at.parent)) {
    whole = left-- > 0 && add_chunk(&stack, chunk);
  }
  if (stack.size == FIRST_FRAME) {
    return;
  }
  stack.words[stack.size - 1] = stack.words[stack.size - 2] = 0;
  ucontext_t context = {0};
  lead_to_link(&context, whole ? ALL_CALLERS : SOME_CALLERS, &stack.words[FIRST_LINK]);
  /* For a thread of the JVM's, it would begin at the last real frame of Java. */
  void *record = pthread_getspecific(key);
  pthread_setspecific(key, NULL);
  profiler_sample(signal, &context);
  pthread_setspecific(key, record);
}

void virtual_sample_callers(uintptr_t thread, siginfo_t *signal) {
  uintptr_t record = (uintptr_t)pthread_getspecific(key);
  if (!(at.stack_base && at.stack_size && at.continuation && at.tail && at.parent && at.sp &&
        at.bottom && at.stack)) {
    return;
  }
  /* On a stack for signals, this is more than the thread's own has. */
  uintptr_t used = word_at(record + at.stack_base) - (uintptr_t)&record;
  uintptr_t size = word_at(record + at.stack_size);
  if (used < size && size - used > STACK_NEEDED) {
    sample_chunks(peek_reference(peek_reference(thread, at.continuation), at.tail), signal);
  }
}
