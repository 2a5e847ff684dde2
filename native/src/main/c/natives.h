/* The native methods of dev.hotline.agent.host.Jvmti, which says what each does. */
#ifndef HOTLINE_NATIVES_H
#define HOTLINE_NATIVES_H

#include <jni.h>

/* Binds them to that class, unless this JVM has no JVMTI. It is the one that is found by name. */
JNIEXPORT void JNICALL Java_dev_hotline_agent_host_Jvmti_bind(JNIEnv *jni, jclass type);

#endif
