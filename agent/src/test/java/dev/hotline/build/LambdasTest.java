package dev.hotline.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import net.bytebuddy.dynamic.loading.ByteArrayClassLoader;
import org.junit.jupiter.api.Test;

class LambdasTest {
  @Test
  void everyKindOfLambdaDoesAsTheJvmsOwnDoes() throws Exception {
    List<byte[]> nest = new ArrayList<>();
    for (Class<?> type : LambdasTest.class.getNestMembers()) {
      nest.add(fileOf(type));
    }

    Map<String, byte[]> files = new HashMap<>();
    Lambdas.desugar(nest).forEach((name, file) -> files.put(name.replace('/', '.'), file));

    assertThat(new String(files.get(Kinds.class.getName()), ISO_8859_1))
        .doesNotContain("LambdaMetafactory");
    Class<?> kinds = new ByteArrayClassLoader(null, files).loadClass(Kinds.class.getName());
    assertThat(((Supplier<?>) kinds.getConstructor().newInstance()).get())
        .isEqualTo(new Kinds().get());
  }

  private static byte[] fileOf(Class<?> type) throws IOException {
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      return in.readAllBytes();
    }
  }

  interface Named {
    String name();

    default Supplier<String> loud() {
      return () -> name() + "!";
    }
  }

  public static final class Kinds implements Supplier<List<Object>> {
    private long total = 3;

    private long add(long more) {
      return total += more;
    }

    @Override
    public List<Object> get() {
      long wide = total << 40;
      double half = total / 2.0;
      Consumer<Long> dropsResult = this::add;
      dropsResult.accept(4L);
      LongSupplier readsThis = () -> total + wide;
      LongBinaryOperator captures = (a, b) -> (long) (a * half) - b;
      ToLongFunction<String> widensResult = String::length;
      Function<Integer, Object> unboxesAndWidens = this::add;
      Function<List<String>, Integer> onInterface = List::size;
      Function<String, StringBuilder> constructs = StringBuilder::new;
      IntFunction<int[]> makesArray = int[]::new;
      BiFunction<Integer, Integer, Integer> onStatic = Math::max;
      Named named = () -> "a";
      return List.of(
          readsThis.getAsLong(),
          captures.applyAsLong(10, 1),
          widensResult.applyAsLong("four"),
          unboxesAndWidens.apply(5),
          onInterface.apply(List.of("x")),
          constructs.apply("built").toString(),
          makesArray.apply(2).length,
          onStatic.apply(1, 2),
          named.loud().get());
    }
  }
}
