package dev.hotline.workloads;

/** Runs {@code Raster} twice in one JVM, so that the second time that it prints is a warm one. */
public final class RasterTwice {
  private RasterTwice() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    for (int pass = 0; pass < 2; pass++) {
      // A class of the default package cannot be imported.
      Class.forName("Raster").getMethod("main", String[].class).invoke(null, (Object) args);
    }
  }
}
