/* Lists whose nodes are a part of their items, since musl has no <sys/queue.h>. */
#ifndef HOTLINE_LIST_H
#define HOTLINE_LIST_H

#include <stddef.h>

typedef struct node {
  struct node *next;
  struct node **from; /* What points to it */
} node;

/* In an empty one, the end points to the first. */
typedef struct {
  node *first;
  node **end;
} queue;

#define ITEM_OF(link, type, member) ((type *)(void *)((char *)(link)-offsetof(type, member)))

static inline void list_insert(node **at, node *it) {
  *it = (node){*at, at};
  if (it->next != NULL) {
    it->next->from = &it->next;
  }
  *at = it;
}

static inline void list_remove(node *it) {
  *it->from = it->next;
  if (it->next != NULL) {
    it->next->from = it->from;
  }
}

static inline void queue_add(queue *to, node *it) {
  list_insert(to->end, it);
  to->end = &it->next;
}

static inline void queue_remove(queue *from, node *it) {
  from->end = it->next == NULL ? it->from : from->end;
  list_remove(it);
}

#endif
