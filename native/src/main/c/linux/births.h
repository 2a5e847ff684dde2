/* Tells of each thread that the JVM starts, its compilers' and collectors' too. */
#ifndef HOTLINE_BIRTHS_H
#define HOTLINE_BIRTHS_H

#include <jni.h>

/* Both are called on the thread itself, and may still be after births_ignore. */
void births_watch(JavaVM *vm, void (*began)(void), void (*ends)(void));

void births_ignore(void);

#endif
