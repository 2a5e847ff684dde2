#define _GNU_SOURCE
#include "flags.h"

#include <dlfcn.h>
#include <stdint.h>
#include <string.h>

/* The low bits say who has set a flag, and are 0 if nobody has. */
enum { ORIGIN_MASK = 15 };

/* HotSpot exports tables of its types and fields for debuggers, and the layouts of the tables. */
static uintptr_t exported(void *jvm, const char *name) {
  const uintptr_t *symbol = dlsym(jvm, name);
  return symbol == NULL ? 0 : *symbol;
}

static uintptr_t word_at(uintptr_t address) { return *(const uintptr_t *)address; }

static bool is_named(uintptr_t address, const char *name) {
  return word_at(address) != 0 && strcmp((const char *)word_at(address), name) == 0;
}

/* A column of the row for a field of JVMFlag, or for the type itself. It is 0 without the row. */
static uintptr_t look_up(void *jvm, const char *field, const char *column) {
  bool type = field == NULL;
  uintptr_t row = exported(jvm, type ? "gHotSpotVMTypes" : "gHotSpotVMStructs");
  uintptr_t stride =
      exported(jvm, type ? "gHotSpotVMTypeEntryArrayStride" : "gHotSpotVMStructEntryArrayStride");
  uintptr_t type_name = exported(
      jvm, type ? "gHotSpotVMTypeEntryTypeNameOffset" : "gHotSpotVMStructEntryTypeNameOffset");
  uintptr_t field_name = exported(jvm, "gHotSpotVMStructEntryFieldNameOffset");
  for (; row != 0 && stride != 0 && word_at(row + type_name) != 0; row += stride) {
    if (is_named(row + type_name, "JVMFlag") && (type || is_named(row + field_name, field))) {
      return word_at(row + exported(jvm, column));
    }
  }
  return 0;
}

static flag find_in(void *jvm, const char *name) {
  const char *offset = "gHotSpotVMStructEntryOffsetOffset";
  const char *address = "gHotSpotVMStructEntryAddressOffset";
  uintptr_t flags = look_up(jvm, "flags", address);
  uintptr_t count = look_up(jvm, "numFlags", address);
  uintptr_t size = look_up(jvm, NULL, "gHotSpotVMTypeEntrySizeOffset");
  uintptr_t name_at = look_up(jvm, "_name", offset);
  uintptr_t value_at = look_up(jvm, "_addr", offset);
  uintptr_t origin_at = look_up(jvm, "_flags", offset);
  if (flags == 0 || count == 0 || size == 0 || name_at == 0 || origin_at == 0) {
    return (flag){0};
  }
  for (uintptr_t i = 0; i < word_at(count); i++) {
    uintptr_t row = word_at(flags) + i * size;
    if (is_named(row + name_at, name)) {
      bool *value = (bool *)word_at(row + value_at);
      int *origin = (int *)(row + origin_at);
      return (flag){value, origin, *value, *origin};
    }
  }
  return (flag){0};
}

flag flag_find(JavaVM *vm, const char *name) {
  Dl_info library;
  void *jvm = dladdr(vm, &library) == 0 ? NULL : dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  if (jvm == NULL) {
    return (flag){0};
  }
  flag found = find_in(jvm, name);
  dlclose(jvm);
  return found;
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
