/*
 * Knows each piece of compiled code by its address and its lifetime, since addresses are reused.
 * Any thread may call these functions. None of them calls into the JVM, and times are nanoseconds.
 *
 * Memory is bounded: past the cap the oldest copies are dropped, though their code stays known,
 * and code is forgotten a while after it is unloaded.
 */
#ifndef HOTLINE_STORE_H
#define HOTLINE_STORE_H

#include "copy.h"

/* Long enough for the samples of unloaded code to have been drained and looked up. */
#define STORE_KEEP_NANOS INT64_C(20000000000)

void store_open(size_t cap);

/* Frees everything. Until it is opened again, the store takes nothing. */
void store_close(void);

/* False for code that is known already, unless its copy was dropped and has been missed since. */
bool store_wants(uintptr_t start, size_t size, int64_t fingerprint);

/* Notes loaded code, and takes over its copy, which may be NULL. */
void store_load(uintptr_t start, size_t size, int64_t fingerprint, copy *code, int64_t now);

void store_unload(uintptr_t start, int64_t now);

/* The id of the code that held an address at a time, or 0. No id is used twice. */
int64_t store_find(uintptr_t address, int64_t when);

/* Hands over the copy of the code with this id and address, once. Otherwise returns NULL. */
copy *store_take(uintptr_t address, int64_t id);

/* Whether a copy that had been dropped was asked for since the last call. */
bool store_missed(void);

/* Adds three int64_t for each piece that is loaded, by rising id: its id, fingerprint and size. */
void store_list(buffer *to);

#endif
