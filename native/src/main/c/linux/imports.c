#define _GNU_SOURCE
#include "imports.h"

#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "unused.h"

typedef struct {
  uintptr_t inside; /* An address by which it is found */
  uintptr_t base;
  const Elf64_Dyn *dynamic;
} library;

static int look_at(struct dl_phdr_info *object, UNUSED size_t size, void *wanted) {
  library *it = wanted;
  library found = {it->inside, object->dlpi_addr, NULL};
  bool holds = false;
  for (int i = 0; i < object->dlpi_phnum; i++) {
    const Elf64_Phdr *segment = &object->dlpi_phdr[i];
    uintptr_t start = found.base + segment->p_vaddr;
    holds |= segment->p_type == PT_LOAD && it->inside - start < segment->p_memsz;
    found.dynamic = segment->p_type == PT_DYNAMIC ? (const Elf64_Dyn *)start : found.dynamic;
  }
  if (holds) {
    *it = found;
  }
  return holds;
}

/* It has no dynamic section if there is none. */
static library library_at(const void *address) {
  library it = {.inside = (uintptr_t)address};
  dl_iterate_phdr(look_at, &it);
  return it;
}

static uintptr_t value_of(const library *in, Elf64_Sxword tag) {
  const Elf64_Dyn *entry = in->dynamic;
  while (entry->d_tag != DT_NULL && entry->d_tag != tag) {
    entry++;
  }
  return entry->d_tag == tag ? entry->d_un.d_ptr : 0;
}

/* glibc relocates these, unless their section is read-only, and musl never does. */
static const void *table_of(const library *in, Elf64_Sxword tag) {
  uintptr_t address = value_of(in, tag);
  return (const void *)(address < in->base ? address + in->base : address);
}

static void **search(const library *in, Elf64_Sxword table, Elf64_Sxword size, const char *name) {
  const Elf64_Rela *entries = table_of(in, table);
  const Elf64_Sym *symbols = table_of(in, DT_SYMTAB);
  const char *names = table_of(in, DT_STRTAB);
  for (size_t i = 0; i < value_of(in, size) / sizeof *entries; i++) {
    size_t symbol = ELF64_R_SYM(entries[i].r_info);
    if (symbol != 0 && strcmp(names + symbols[symbol].st_name, name) == 0) {
      return (void **)(in->base + entries[i].r_offset);
    }
  }
  return NULL;
}

void **import_find(JavaVM *vm, const char *name) {
  library jvm = library_at(*vm);
  void **entry = jvm.dynamic == NULL ? NULL : search(&jvm, DT_JMPREL, DT_PLTRELSZ, name);
  if (jvm.dynamic != NULL && entry == NULL) {
    entry = search(&jvm, DT_RELA, DT_RELASZ, name);
  }
  uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
  return entry != NULL &&
                 mprotect((void *)((uintptr_t)entry & -page), page, PROT_READ | PROT_WRITE) == 0
             ? entry
             : NULL;
}

bool import_is_unbound(JavaVM *vm, void *const *entry) {
  return library_at(*entry).dynamic == library_at(*vm).dynamic;
}
