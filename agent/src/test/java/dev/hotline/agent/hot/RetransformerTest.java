package dev.hotline.agent.hot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hotline.agent.host.ClassAccess;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RetransformerTest {
  private final List<Object> retransformed = new ArrayList<>();
  private final Semaphore entered = new Semaphore(0);
  private final Semaphore released = new Semaphore(0);

  @AfterEach
  void endThreads() {
    released.release(100);
  }

  @Test
  void aClassIsLeftAloneWhileALoopOfItDoesNotReturn() throws InterruptedException {
    Thread thread = start(() -> new Looper().loop(entered, released));

    assertThat(retransform(Looper.class, Waiter.class)).containsExactly(Waiter.class.getName());
    assertThat(retransformed).containsExactly(Waiter.class);

    released.release();
    thread.join();
    assertThat(retransform(Looper.class)).containsExactly(Looper.class.getName());
  }

  @Test
  void aFrameWithoutALoopCannotBeStranded() {
    start(() -> new Waiter().await(entered, released));

    assertThat(retransform(Waiter.class)).containsExactly(Waiter.class.getName());
  }

  @Test
  void aLoopIsFoundUnderAStackOfAnyDepth() {
    start(() -> new Looper().loopOver(() -> descend(1500), released));

    assertThat(retransform(Looper.class)).isEmpty();
  }

  @Test
  void objectAndClassesThatAreNotLoadedAreLeftOut() {
    assertThat(retransform(Object.class, String.class)).isEmpty();
    assertThat(retransformed).isEmpty();
  }

  private void descend(int depth) {
    if (depth > 0) {
      descend(depth - 1);
    } else {
      new Waiter().await(entered, released);
    }
  }

  private Thread start(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    thread.start();
    entered.acquireUninterruptibly();
    return thread;
  }

  private Set<String> retransform(Class<?>... classes) {
    Instrumentation jvm =
        (Instrumentation)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Instrumentation.class},
                (proxy, method, arguments) -> {
                  switch (method.getName()) {
                    case "getAllLoadedClasses":
                      return new Class<?>[] {Looper.class, Waiter.class, Object.class};
                    case "retransformClasses":
                      return retransformed.addAll(List.of((Object[]) arguments[0]));
                    default:
                      return true;
                  }
                });
    Set<String> names = Stream.of(classes).map(Class::getName).collect(Collectors.toSet());
    return new Retransformer(new ClassAccess(jvm)).retransformSafely(names, safe -> false);
  }

  static final class Looper {
    void loop(Semaphore entered, Semaphore released) {
      entered.release();
      while (!released.tryAcquire()) {
        LockSupport.parkNanos(1_000_000);
      }
    }

    void loopOver(Runnable body, Semaphore released) {
      while (!released.tryAcquire()) {
        body.run();
      }
    }
  }

  static final class Waiter {
    void await(Semaphore entered, Semaphore released) {
      entered.release();
      released.acquireUninterruptibly();
    }
  }
}
