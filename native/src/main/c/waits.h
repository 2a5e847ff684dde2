/* The native methods of dev.hotline.agent.host.Jvmti that find threads and read their stacks. */
#ifndef HOTLINE_WAITS_H
#define HOTLINE_WAITS_H

#include <jvmti.h>

void waits_bind(jvmtiEnv *jvmti, JNIEnv *jni, jclass type);

#endif
