#define _GNU_SOURCE
#include "imports.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static struct link_map *library_at(const void *address) {
  Dl_info info;
  void *library = NULL;
  return dladdr1(address, &info, &library, RTLD_DL_LINKMAP) == 0 ? NULL : library;
}

static uintptr_t value_of(const struct link_map *library, ElfW(Sxword) tag) {
  const ElfW(Dyn) *entry = library->l_ld;
  while (entry->d_tag != DT_NULL && entry->d_tag != tag) {
    entry++;
  }
  return entry->d_tag == tag ? entry->d_un.d_ptr : 0;
}

/* The loader relocates these, unless their section is read-only. */
static const void *table_of(const struct link_map *library, ElfW(Sxword) tag) {
  uintptr_t address = value_of(library, tag);
  return (const void *)(address < library->l_addr ? address + library->l_addr : address);
}

static void **search(const struct link_map *library, ElfW(Sxword) table, ElfW(Sxword) size,
                     const char *name) {
  const ElfW(Rela) *entries = table_of(library, table);
  const ElfW(Sym) *symbols = table_of(library, DT_SYMTAB);
  const char *names = table_of(library, DT_STRTAB);
  for (size_t i = 0; i < value_of(library, size) / sizeof *entries; i++) {
    size_t symbol = ELF64_R_SYM(entries[i].r_info);
    if (symbol != 0 && strcmp(names + symbols[symbol].st_name, name) == 0) {
      return (void **)(library->l_addr + entries[i].r_offset);
    }
  }
  return NULL;
}

void **import_find(JavaVM *vm, const char *name) {
  const struct link_map *jvm = library_at(*vm);
  void **entry = jvm == NULL ? NULL : search(jvm, DT_JMPREL, DT_PLTRELSZ, name);
  if (jvm != NULL && entry == NULL) {
    entry = search(jvm, DT_RELA, DT_RELASZ, name);
  }
  uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
  return entry != NULL &&
                 mprotect((void *)((uintptr_t)entry & -page), page, PROT_READ | PROT_WRITE) == 0
             ? entry
             : NULL;
}

bool import_is_unbound(JavaVM *vm, void *const *entry) {
  return library_at(*entry) == library_at(*vm);
}
