#include "roster.h"

#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 1 << 12, PAGE = 1 << 7 };

/* Slots count from 1, so that 0 ends a chain. */
static member *_Atomic pages[ROSTER_SLOTS / PAGE];
static int buckets[BUCKETS];
static int free_slots;
static int last_slot;

member *roster_at(int slot) {
  member *page = slot > 0 && slot < ROSTER_SLOTS ? pages[slot / PAGE] : NULL;
  return page == NULL ? NULL : &page[slot % PAGE];
}

static int take_slot(void) {
  int slot = free_slots;
  if (slot != 0) {
    free_slots = roster_at(slot)->next;
    return slot;
  }
  slot = last_slot + 1;
  if (slot == ROSTER_SLOTS ||
      (pages[slot / PAGE] == NULL && (pages[slot / PAGE] = calloc(PAGE, sizeof(member))) == NULL)) {
    return 0;
  }
  return last_slot = slot;
}

member *roster_add(int tid) {
  int slot = take_slot();
  member *added = roster_at(slot);
  if (added != NULL) {
    memset(added, 0, sizeof *added);
    added->slot = slot;
    added->key = tid;
    added->next = buckets[tid % BUCKETS];
    buckets[tid % BUCKETS] = slot;
  }
  return added;
}

member *roster_find(int tid) {
  member *found = roster_at(buckets[tid % BUCKETS]);
  while (found != NULL && found->key != tid) {
    found = roster_at(found->next);
  }
  return found;
}

void roster_remove(member *gone) {
  int *link = &buckets[gone->key % BUCKETS];
  while (*link != gone->slot) {
    link = &roster_at(*link)->next;
  }
  *link = gone->next;
  gone->key = 0;
  gone->next = free_slots;
  free_slots = gone->slot;
}

member *roster_next(const member *before) {
  for (int slot = before == NULL ? 1 : before->slot + 1; slot <= last_slot; slot++) {
    if (roster_at(slot)->key != 0) {
      return roster_at(slot);
    }
  }
  return NULL;
}
