/*
 * The ways in for 'hotline run', which is -Xrunhotline:OPTIONS, and for an attach.
 *
 * A Java agent changes the module graph, which an AOT cache and a runtime without java.instrument
 * refuse, and the JVM refuses any agent while it is to write a class archive. It takes a library of
 * -Xrun in all these cases. That is called too early for JVMTI, so the recording starts at the
 * launcher's next call into the JVM, before the main class is loaded.
 */
#include <jvmti.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "agent.h"
#include "calls.h"
#include "unused.h"

static JavaVM *vm;
static char *options;

/* The main thread has a copy of JNI's functions until then. A later JDK's table is longer. */
static const struct JNINativeInterface_ *functions;
static struct {
  struct JNINativeInterface_ known;
  void *added[16];
} diverted;

/* The JVM finds this library by a property, which the program is to see as it would alone. */
static void restore_library_path(JNIEnv *jni) {
  const char *directory = agent_directory();
  jclass system = jdk_class(jni, "java/lang/System");
  jfieldID field = (*jni)->GetStaticFieldID(jni, system, "props", "Ljava/util/Properties;");
  jobject properties = field == NULL ? NULL : (*jni)->GetStaticObjectField(jni, system, field);
  jstring key = text(jni, "sun.boot.library.path");
  jstring old = call(jni, properties, "getProperty", "(Ljava/lang/String;)Ljava/lang/String;", key);
  const char *path = old == NULL ? NULL : (*jni)->GetStringUTFChars(jni, old, NULL);
  const char *ours = path == NULL ? NULL : strstr(path, directory);
  if (ours != NULL && ours > path) {
    char restored[2 * PATH_MAX];
    snprintf(restored, sizeof restored, "%.*s%s", (int)(ours - 1 - path), path,
             ours + strlen(directory));
    call(jni, properties, "setProperty", "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/Object;",
         key, text(jni, restored));
  }
  if (path != NULL) {
    (*jni)->ReleaseStringUTFChars(jni, old, path);
  }
  (*jni)->ExceptionClear(jni);
}

static void refuse(const char *reason) {
  fprintf(stderr, "hotline: %s; the program runs without being profiled\n", reason);
}

/* Whether the JVM has been made, so that the call is its launcher's and not its own. */
static bool is_from_launcher(void) {
  static jvmtiEnv *jvmti;
  jvmtiPhase phase;
  jint frames;
  return (jvmti != NULL || (*vm)->GetEnv(vm, (void **)&jvmti, JVMTI_VERSION_1_0) == JNI_OK) &&
         (*jvmti)->GetPhase(jvmti, &phase) == JVMTI_ERROR_NONE && phase == JVMTI_PHASE_LIVE &&
         (*jvmti)->GetFrameCount(jvmti, NULL, &frames) == JVMTI_ERROR_NONE && frames == 0;
}

static void start_if_due(JNIEnv *jni) {
  if (!is_from_launcher()) {
    return;
  }
  *jni = functions;
  if ((*jni)->PushLocalFrame(jni, 16) == JNI_OK) {
    restore_library_path(jni);
    if ((*jni)->GetVersion(jni) < JNI_VERSION_10) {
      refuse("the agent needs JDK 11 or later");
    } else if (!agent_start(jni, "dev.hotline.agent.Startup", options)) {
      refuse("cannot load the agent");
    }
    (*jni)->PopLocalFrame(jni, NULL);
  }
}

static jclass JNICALL find_class(JNIEnv *jni, const char *name) {
  start_if_due(jni);
  return functions->FindClass(jni, name);
}

static jmethodID JNICALL get_static_method(JNIEnv *jni, jclass type, const char *name,
                                           const char *descriptor) {
  start_if_due(jni);
  return functions->GetStaticMethodID(jni, type, name, descriptor);
}

JNIEXPORT jint JNICALL JVM_OnLoad(JavaVM *jvm, char *given, UNUSED void *reserved) {
  JNIEnv *jni;
  if (vm != NULL) {
    return JNI_OK; /* A build tool has passed the flag on, beside the variable that has it. */
  }
  vm = jvm;
  options = strdup(given == NULL ? "" : given);
  if (options == NULL || (*vm)->GetEnv(vm, (void **)&jni, JNI_VERSION_1_6) != JNI_OK) {
    refuse("cannot load the agent");
    return JNI_OK;
  }
  functions = *jni;
  memcpy(&diverted, functions, sizeof diverted);
  diverted.known.FindClass = find_class;
  diverted.known.GetStaticMethodID = get_static_method;
  *jni = &diverted.known;
  return JNI_OK;
}

/* A Java agent would stay on the class path, and from JDK 24 get a warning for loading us. */
JNIEXPORT jint JNICALL Agent_OnAttach(JavaVM *jvm, char *request, UNUSED void *reserved) {
  JNIEnv *jni;
  return request != NULL && (*jvm)->GetEnv(jvm, (void **)&jni, JNI_VERSION_1_6) == JNI_OK &&
                 agent_start(jni, "dev.hotline.agent.AttachedRecording$Entry", request)
             ? JNI_OK
             : JNI_ERR;
}
