#define _GNU_SOURCE
#include "structs.h"

#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>

/* The layouts of the tables are exported too. */
static uintptr_t exported(void *jvm, const char *name) {
  const uintptr_t *symbol = dlsym(jvm, name);
  return symbol == NULL ? 0 : *symbol;
}

static bool is_named(uintptr_t address, const char *name) {
  return word_at(address) != 0 && strcmp((const char *)word_at(address), name) == 0;
}

/* A column of the row for a field, or for the type itself. */
static uintptr_t search(void *jvm, const char *owner, const char *field, const char *column) {
  bool type = field == NULL;
  uintptr_t row = exported(jvm, type ? "gHotSpotVMTypes" : "gHotSpotVMStructs");
  uintptr_t stride =
      exported(jvm, type ? "gHotSpotVMTypeEntryArrayStride" : "gHotSpotVMStructEntryArrayStride");
  uintptr_t type_name = exported(
      jvm, type ? "gHotSpotVMTypeEntryTypeNameOffset" : "gHotSpotVMStructEntryTypeNameOffset");
  uintptr_t field_name = exported(jvm, "gHotSpotVMStructEntryFieldNameOffset");
  for (; row != 0 && stride != 0 && word_at(row + type_name) != 0; row += stride) {
    if (is_named(row + type_name, owner) && (type || is_named(row + field_name, field))) {
      return word_at(row + exported(jvm, column));
    }
  }
  return 0;
}

static uintptr_t look_up(JavaVM *vm, const char *type, const char *field, const char *column) {
  Dl_info library;
  void *jvm = dladdr(vm, &library) == 0 ? NULL : dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  if (jvm == NULL) {
    return 0;
  }
  uintptr_t found = search(jvm, type, field, column);
  dlclose(jvm);
  return found;
}

uintptr_t struct_size(JavaVM *vm, const char *type) {
  return look_up(vm, type, NULL, "gHotSpotVMTypeEntrySizeOffset");
}

uintptr_t struct_offset(JavaVM *vm, const char *type, const char *field) {
  return look_up(vm, type, field, "gHotSpotVMStructEntryOffsetOffset");
}

uintptr_t struct_static(JavaVM *vm, const char *type, const char *field) {
  return look_up(vm, type, field, "gHotSpotVMStructEntryAddressOffset");
}
