package dev.hotline.cli.system;

import java.io.IOException;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** Sends signals, and handles them until it is closed and gives them back to the JVM. */
public final class Signals implements AutoCloseable {
  private final List<Runnable> restorers = new ArrayList<>();

  /** Does nothing for a signal that this system lacks or that the JVM keeps for itself. */
  public void handle(String name, Runnable action) {
    // By reflection, because javac's warning about sun.misc.Signal cannot be suppressed.
    try {
      Class<?> signalType = Class.forName("sun.misc.Signal");
      Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
      Object signal = signalType.getConstructor(String.class).newInstance(name);
      Method handle = signalType.getMethod("handle", signalType, handlerType);
      Object handler =
          MethodHandleProxies.asInterfaceInstance(
              handlerType,
              MethodHandles.dropArguments(
                  MethodHandles.publicLookup()
                      .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                      .bindTo(action),
                  0,
                  signalType));
      Object previous = handle.invoke(null, signal, handler);
      restorers.add(() -> restore(handle, signal, previous));
    } catch (InvocationTargetException e) {
      return;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this runtime lacks the jdk.unsupported module", e);
    }
  }

  /** Java itself can send only the signals that end a process. */
  static void send(String name, long pid) throws IOException {
    new ProcessBuilder("/bin/sh", "-c", "kill -s " + name + " " + pid)
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
  }

  private static void restore(Method handle, Object signal, Object previous) {
    try {
      handle.invoke(null, signal, previous);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot restore the handler of " + signal, e);
    }
  }

  @Override
  public void close() {
    restorers.forEach(Runnable::run);
  }
}
