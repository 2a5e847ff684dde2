#include "flags.h"

#include <string.h>

#include "structs.h"

/* The low bits say who has set a flag, and are 0 if nobody has. */
enum { ORIGIN_MASK = 15 };

flag flag_find(JavaVM *vm, const char *name) {
  uintptr_t flags = struct_static(vm, "JVMFlag", "flags");
  uintptr_t count = struct_static(vm, "JVMFlag", "numFlags");
  uintptr_t size = struct_size(vm, "JVMFlag");
  uintptr_t name_at = struct_offset(vm, "JVMFlag", "_name");
  uintptr_t value_at = struct_offset(vm, "JVMFlag", "_addr");
  uintptr_t origin_at = struct_offset(vm, "JVMFlag", "_flags");
  if (flags == 0 || count == 0 || size == 0 || name_at == 0 || origin_at == 0) {
    return (flag){0};
  }
  for (uintptr_t i = 0; i < word_at(count); i++) {
    uintptr_t row = word_at(flags) + i * size;
    if (word_at(row + name_at) != 0 && strcmp((const char *)word_at(row + name_at), name) == 0) {
      uint8_t *value = (uint8_t *)word_at(row + value_at);
      int *origin = (int *)(row + origin_at);
      return (flag){value, origin, *value, *origin};
    }
  }
  return (flag){0};
}

bool flag_turn_on(flag it) {
  if (it.value != NULL && (*it.origin & ORIGIN_MASK) == 0) {
    *it.value = true;
  }
  return it.value != NULL && *it.value;
}

void flag_restore(flag it) {
  if (it.value != NULL) {
    *it.value = it.old_value;
    *it.origin = it.old_origin;
  }
}
