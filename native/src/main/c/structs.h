/* The tables of its types and fields that HotSpot exports for debuggers. Each gives 0 for none. */
#ifndef HOTLINE_STRUCTS_H
#define HOTLINE_STRUCTS_H

#include <jni.h>
#include <stdint.h>

uintptr_t struct_size(JavaVM *vm, const char *type);

uintptr_t struct_offset(JavaVM *vm, const char *type, const char *field);

/* The address of a static field. */
uintptr_t struct_static(JavaVM *vm, const char *type, const char *field);

static inline uintptr_t word_at(uintptr_t address) { return *(const uintptr_t *)address; }

#endif
