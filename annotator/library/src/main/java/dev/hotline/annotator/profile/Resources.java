package dev.hotline.annotator.profile;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/** Tables that are kept as text beside a class. */
public final class Resources {
  private Resources() {}

  public static Properties properties(Class<?> beside, String name) {
    Properties table = new Properties();
    try (InputStream in = beside.getResourceAsStream(name)) {
      table.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return table;
  }
}
