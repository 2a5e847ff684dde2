/*
 * The pulses of the process's threads. A slot's memory is never freed, so a signal handler may look
 * at any. Everything else is for one thread at a time.
 */
#ifndef HOTLINE_ROSTER_H
#define HOTLINE_ROSTER_H

#include "pulse.h"

enum { ROSTER_SLOTS = 1 << 17 };

typedef struct {
  pulse beat;
  int slot;
  int key;
  int next;
  /* As they were when the ticker last settled. */
  int64_t first_cpu;
  int64_t signals;
  int64_t ticked;
} member;

/* An empty one for a thread that has none, or NULL if there is no room. */
member *roster_add(int tid);

member *roster_find(int tid);

void roster_remove(member *gone);

/* The next after one, or the first after NULL. One that has just been removed will do. */
member *roster_next(const member *before);

/* NULL if that slot was never used. */
member *roster_at(int slot);

#endif
