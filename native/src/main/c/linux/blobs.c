#include "blobs.h"

#include <stddef.h>

#include "processor.h"
#include "structs.h"

enum { MOST_HEAPS = 4, FREE_SEGMENT = 0xFF };

static struct {
  uintptr_t memory; /* Each is the address of a range, which grows. */
  uintptr_t segments;
  int shift;
} heaps[MOST_HEAPS];
static int heap_count;
static uintptr_t low_at, high_at, header_bytes, name_at, frame_size_at;
static uintptr_t interpreter, interpreter_size;

static int int_at(uintptr_t address) { return *(const int *)address; }

void blobs_prepare(JavaVM *vm) {
  uintptr_t queue = struct_static(vm, "AbstractInterpreter", "_code");
  uintptr_t limit_at = struct_offset(vm, "StubQueue", "_buffer_limit");
  uintptr_t list = struct_static(vm, "CodeCache", "_heaps");
  uintptr_t items_at = struct_offset(vm, "GrowableArray<int>", "_data");
  uintptr_t segments_at = struct_offset(vm, "CodeHeap", "_segmap");
  uintptr_t shift_at = struct_offset(vm, "CodeHeap", "_log2_segment_size");
  low_at = struct_offset(vm, "VirtualSpace", "_low");
  high_at = struct_offset(vm, "VirtualSpace", "_high");
  header_bytes = struct_size(vm, "HeapBlock");
  name_at = struct_offset(vm, "CodeBlob", "_name");
  frame_size_at = struct_offset(vm, "CodeBlob", "_frame_size");
  if (!(queue && limit_at && list && items_at && segments_at && shift_at && low_at && high_at &&
        header_bytes && name_at && frame_size_at && word_at(queue) && word_at(list))) {
    return;
  }
  interpreter = word_at(word_at(queue) + struct_offset(vm, "StubQueue", "_stub_buffer"));
  interpreter_size = (uintptr_t)int_at(word_at(queue) + limit_at);
  int count = int_at(word_at(list) + struct_offset(vm, "GrowableArrayBase", "_len"));
  for (heap_count = 0; heap_count < count && count <= MOST_HEAPS; heap_count++) {
    uintptr_t heap = ((const uintptr_t *)word_at(word_at(list) + items_at))[heap_count];
    heaps[heap_count].memory = heap + struct_offset(vm, "CodeHeap", "_memory");
    heaps[heap_count].segments = heap + segments_at;
    heaps[heap_count].shift = int_at(heap + shift_at);
  }
}

/* Returns -1 for none. */
static int heap_of(uintptr_t address) {
  for (int i = 0; i < heap_count; i++) {
    if (address >= word_at(heaps[i].memory + low_at) + header_bytes &&
        address < word_at(heaps[i].memory + high_at)) {
      return i;
    }
  }
  return -1;
}

blob blob_at(uintptr_t address) {
  int heap = heap_of(address);
  if (heap < 0) {
    return (blob){"", 0};
  }
  /* Each segment has the distance to an earlier one of its block, and the first has 0. */
  uintptr_t low = word_at(heaps[heap].memory + low_at);
  const uint8_t *back = (const uint8_t *)word_at(heaps[heap].segments + low_at);
  size_t segment = (address - low) >> heaps[heap].shift;
  for (; back[segment] != 0; segment -= back[segment]) {
    if (back[segment] == FREE_SEGMENT) {
      return (blob){"", 0};
    }
  }
  uintptr_t found = low + (segment << heaps[heap].shift) + header_bytes;
  const char *name = (const char *)word_at(found + name_at);
  int words = int_at(found + frame_size_at);
  return (blob){name == NULL ? "" : name, words < 0 ? 0 : (uintptr_t)words * sizeof(uintptr_t)};
}

bool is_in_interpreter(uintptr_t address) { return address - interpreter < interpreter_size; }

bool is_return_address(uintptr_t value) {
  return is_in_interpreter(value) || (heap_of(value) >= 0 && follows_call(value));
}
