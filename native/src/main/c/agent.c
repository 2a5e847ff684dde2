#define _GNU_SOURCE
#include "agent.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "calls.h"
#include "natives.h"

/* One for the process, since the native methods have one state. */
static jobject loader;

const char *agent_directory(void) {
  static char directory[PATH_MAX];
  Dl_info library;
  const char *end = dladdr(&loader, &library) == 0 ? NULL : strrchr(library.dli_fname, '/');
  if (end != NULL) {
    snprintf(directory, sizeof directory, "%.*s", (int)(end - library.dli_fname),
             library.dli_fname);
  }
  return directory;
}

static jclass load(JNIEnv *jni, jobject from, const char *name) {
  return call(jni, from, "loadClass", "(Ljava/lang/String;)Ljava/lang/Class;", text(jni, name));
}

/* The loader's own class goes into a loader that has no other. */
static void make_loader(JNIEnv *jni, jstring jar) {
  jobject zip =
      construct(jni, jdk_class(jni, "java/util/zip/ZipFile"), "(Ljava/lang/String;)V", jar);
  jobject entry = call(jni, zip, "getEntry", "(Ljava/lang/String;)Ljava/util/zip/ZipEntry;",
                       text(jni, "dev/hotline/agent/AgentLoader.class"));
  jobject in =
      call(jni, zip, "getInputStream", "(Ljava/util/zip/ZipEntry;)Ljava/io/InputStream;", entry);
  jbyteArray file = call(jni, in, "readAllBytes", "()[B");
  jobject outer = construct(jni, jdk_class(jni, "java/security/SecureClassLoader"),
                            "(Ljava/lang/ClassLoader;)V", NULL);
  jclass type = call(jni, outer, "defineClass", "(Ljava/lang/String;[BII)Ljava/lang/Class;", NULL,
                     file, 0, outer == NULL ? 0 : (*jni)->GetArrayLength(jni, file));
  jobject made = construct(jni, type, "()V");
  call(jni, made, "open", "(Ljava/lang/String;)V", jar);
  call(jni, zip, "close", "()V");
  jclass natives = load(jni, made, "dev.hotline.agent.host.Jvmti");
  if (natives != NULL) {
    loader = (*jni)->NewGlobalRef(jni, made);
    Java_dev_hotline_agent_host_Jvmti_bind(jni, natives);
  }
}

bool agent_start(JNIEnv *jni, const char *entry, const char *argument) {
  if ((*jni)->PushLocalFrame(jni, 64) != JNI_OK) {
    (*jni)->ExceptionClear(jni);
    return false;
  }
  char path[PATH_MAX + 32];
  snprintf(path, sizeof path, "%s/hotline-agent.jar", agent_directory());
  /* The JVM's locale may be unable to spell the jar's own path. */
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  char alias[32];
  snprintf(alias, sizeof alias, "/proc/self/fd/%d", descriptor);
  jstring jar = text(jni, access(alias, R_OK) == 0 ? alias : path);
  if (loader == NULL) {
    make_loader(jni, jar);
  }
  call(jni, loader, "open", "(Ljava/lang/String;)V", jar);
  close(descriptor);
  jclass type = load(jni, loader, entry);
  jobject made = type == NULL ? NULL : construct(jni, type, "()V");
  call(jni, made, "start", "(Ljava/lang/String;)V", text(jni, argument));
  bool started = made != NULL && !(*jni)->ExceptionCheck(jni);
  (*jni)->ExceptionClear(jni);
  (*jni)->PopLocalFrame(jni, NULL);
  return started;
}
