/*
 * Starts the agent from -Xrunhotline:OPTIONS, with its jar beside this library.
 *
 * A Java agent changes the module graph, which an AOT cache and a runtime without java.instrument
 * refuse, and the JVM refuses any agent while it is to write a class archive. It takes a library of
 * -Xrun in all these cases. That is called too early for JVMTI, so the recording starts at the
 * launcher's next call into the JVM, before the main class is loaded.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <jvmti.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "natives.h"
#include "unused.h"

#define LOADER "dev/hotline/agent/AgentLoader"

static JavaVM *vm;
static char *options;
static char directory[PATH_MAX];

/* The main thread has a copy of JNI's functions until then. A later JDK's table is longer. */
static const struct JNINativeInterface_ *functions;
static struct {
  struct JNINativeInterface_ known;
  void *added[16];
} diverted;

/* Each of these returns NULL, and does nothing, once an exception is pending. */
static jobject construct(JNIEnv *jni, jclass type, const char *descriptor, ...) {
  jmethodID id =
      (*jni)->ExceptionCheck(jni) ? NULL : (*jni)->GetMethodID(jni, type, "<init>", descriptor);
  va_list arguments;
  va_start(arguments, descriptor);
  jobject result = id == NULL ? NULL : (*jni)->NewObjectV(jni, type, id, arguments);
  va_end(arguments);
  return result;
}

static jobject call(JNIEnv *jni, jobject object, const char *name, const char *descriptor, ...) {
  if ((*jni)->ExceptionCheck(jni) || object == NULL) {
    return NULL;
  }
  jmethodID id = (*jni)->GetMethodID(jni, (*jni)->GetObjectClass(jni, object), name, descriptor);
  va_list arguments;
  va_start(arguments, descriptor);
  jobject result = NULL;
  if (id != NULL && descriptor[strlen(descriptor) - 1] == 'V') {
    (*jni)->CallVoidMethodV(jni, object, id, arguments);
  } else if (id != NULL) {
    result = (*jni)->CallObjectMethodV(jni, object, id, arguments);
  }
  va_end(arguments);
  return (*jni)->ExceptionCheck(jni) ? NULL : result;
}

static jstring text(JNIEnv *jni, const char *utf) {
  return (*jni)->ExceptionCheck(jni) ? NULL : (*jni)->NewStringUTF(jni, utf);
}

static jclass jdk_class(JNIEnv *jni, const char *name) {
  return (*jni)->ExceptionCheck(jni) ? NULL : (*jni)->FindClass(jni, name);
}

/* The agent's class loader, whose own class goes into a loader that has no other. */
static jobject open_loader(JNIEnv *jni, const char *path) {
  jstring jar = text(jni, path);
  jobject zip =
      construct(jni, jdk_class(jni, "java/util/zip/ZipFile"), "(Ljava/lang/String;)V", jar);
  jobject entry = call(jni, zip, "getEntry", "(Ljava/lang/String;)Ljava/util/zip/ZipEntry;",
                       text(jni, LOADER ".class"));
  jobject in =
      call(jni, zip, "getInputStream", "(Ljava/util/zip/ZipEntry;)Ljava/io/InputStream;", entry);
  jbyteArray file = call(jni, in, "readAllBytes", "()[B");
  jobject outer = construct(jni, jdk_class(jni, "java/security/SecureClassLoader"),
                            "(Ljava/lang/ClassLoader;)V", NULL);
  jclass type = call(jni, outer, "defineClass", "(Ljava/lang/String;[BII)Ljava/lang/Class;", NULL,
                     file, 0, outer == NULL ? 0 : (*jni)->GetArrayLength(jni, file));
  jobject loader = construct(jni, type, "()V");
  call(jni, loader, "open", "(Ljava/lang/String;)V", jar);
  call(jni, zip, "close", "()V");
  return loader;
}

static jclass load(JNIEnv *jni, jobject loader, const char *name) {
  return call(jni, loader, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;", text(jni, name));
}

/* The JVM finds this library by a property, which the program is to see as it would alone. */
static void restore_library_path(JNIEnv *jni) {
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

static bool start_agent(JNIEnv *jni) {
  char path[PATH_MAX + 32];
  snprintf(path, sizeof path, "%s/hotline-agent.jar", directory);
  /* The JVM's locale may be unable to spell the jar's own path. */
  int jar = open(path, O_RDONLY | O_CLOEXEC);
  char alias[32];
  snprintf(alias, sizeof alias, "/proc/self/fd/%d", jar);
  jobject loader = open_loader(jni, access(alias, R_OK) == 0 ? alias : path);
  close(jar);
  jclass natives = load(jni, loader, "dev.hotline.agent.host.Jvmti");
  if (natives != NULL) {
    Java_dev_hotline_agent_host_Jvmti_bind(jni, natives);
  }
  jobject startup = construct(jni, load(jni, loader, "dev.hotline.agent.Startup"), "()V");
  call(jni, startup, "start", "(Ljava/lang/String;)V", text(jni, options));
  return startup != NULL && !(*jni)->ExceptionCheck(jni);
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
  if ((*jni)->PushLocalFrame(jni, 64) == JNI_OK) {
    restore_library_path(jni);
    if ((*jni)->GetVersion(jni) < JNI_VERSION_10) {
      refuse("the agent needs JDK 11 or later");
    } else if (!start_agent(jni)) {
      refuse("cannot load the agent");
    }
    (*jni)->ExceptionClear(jni);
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
  Dl_info library;
  if (vm != NULL) {
    return JNI_OK; /* A build tool has passed the flag on, beside the variable that has it. */
  }
  vm = jvm;
  options = strdup(given == NULL ? "" : given);
  if (options == NULL || (*vm)->GetEnv(vm, (void **)&jni, JNI_VERSION_1_6) != JNI_OK ||
      dladdr(&vm, &library) == 0 || strrchr(library.dli_fname, '/') == NULL) {
    refuse("cannot load the agent");
    return JNI_OK;
  }
  const char *file = library.dli_fname;
  snprintf(directory, sizeof directory, "%.*s", (int)(strrchr(file, '/') - file), file);
  functions = *jni;
  memcpy(&diverted, functions, sizeof diverted);
  diverted.known.FindClass = find_class;
  diverted.known.GetStaticMethodID = get_static_method;
  *jni = &diverted.known;
  return JNI_OK;
}
