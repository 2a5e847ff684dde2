package dev.hotline.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.bytebuddy.dynamic.ClassFileLocator;
import net.bytebuddy.dynamic.loading.ByteArrayClassLoader;
import org.junit.jupiter.api.Test;

class ThrowsTest {
  private static final String THROWER = Thrower.class.getName();
  private static final String RARE = Rare.class.getName();

  private final List<String> loaded = new ArrayList<>();

  @Test
  void exceptionIsLoadedOnlyWhenItIsThrown() throws Exception {
    byte[] plain = ClassFileLocator.ForClassLoader.read(Thrower.class);
    load(plain);
    assertThat(loaded).containsExactly(THROWER, RARE);

    Runnable widened = load(Throws.widen(plain));
    assertThat(loaded).containsExactly(THROWER);
    assertThatThrownBy(widened::run).matches(e -> e.getClass().getName().equals(RARE));
  }

  private Runnable load(byte[] thrower) throws ReflectiveOperationException {
    loaded.clear();
    Map<String, byte[]> files =
        Map.of(THROWER, thrower, RARE, ClassFileLocator.ForClassLoader.read(Rare.class));
    ClassLoader loader =
        new ByteArrayClassLoader(null, files) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            loaded.add(name);
            return super.findClass(name);
          }
        };
    return (Runnable) loader.loadClass(THROWER).getConstructor().newInstance();
  }

  public static final class Thrower implements Runnable {
    @Override
    public void run() {
      throw new Rare();
    }
  }

  public static final class Rare extends RuntimeException {
    private static final long serialVersionUID = 1;
  }
}
