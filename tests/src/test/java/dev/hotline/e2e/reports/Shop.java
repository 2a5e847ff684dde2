package dev.hotline.e2e.reports;

import dev.hotline.e2e.harness.Sandbox;
import dev.hotline.format.Event;
import dev.hotline.format.ProfileFile;
import dev.hotline.format.ProfileWriter;
import dev.hotline.format.Run;
import dev.hotline.format.Run.Fact;
import dev.hotline.format.Status;
import dev.hotline.format.Sum;
import dev.hotline.format.WindowBuilder;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A profile with known figures: two seconds of loading, and then four of serving. */
final class Shop {
  static final int SLICES = 60;
  static final List<String> OWN = List.of("--own", "com.acme.*");

  private static final String PRICE =
      "com.acme.Shop.main:304 com.acme.Shop.price:309 org.lib.Text.matches:30";
  private static final String AUDIT =
      "com.acme.Shop.main:304 com.acme.Shop.audit:312 org.lib.Text.format:35";

  private final WindowBuilder window = new WindowBuilder(0);

  private Shop() {}

  static void writeTo(Sandbox box) throws IOException {
    Files.createDirectories(box.file("com/acme"));
    Files.writeString(
        box.file("com/acme/Shop.java"),
        "package com.acme;"
            + "\n".repeat(300)
            + """
            class Shop {
              void main() {
                load();
                serve(price(), audit(), later); }
              void load() {
                table.put(); }

              int price() {
                return text.matches(); }

              int audit() {
                return text.format(); }

              Runnable later =
                () -> work(); }
            """
            + "\n".repeat(300));
    Shop shop = new Shop();
    for (int slice = 0; slice < 20; slice++) {
      shop.add(slice, 60, "com.acme.Shop.main:303 com.acme.Shop.load:306 org.lib.Table.put:10");
    }
    for (int slice = 20; slice < SLICES; slice++) {
      shop.add(slice, 20, PRICE + " org.lib.Regex.compile:40 org.lib.Buffer.grow:50");
      shop.add(slice, 10, AUDIT + " org.lib.Regex.compile:40");
      shop.add(slice, 3, "com.acme.Shop.main:304 com.acme.Shop.lambda$main$0:315");
      shop.add(slice, 5, "org.apache.catalina.Valve.invoke:5");
    }
    shop.add(50, 1, AUDIT + " org.lib.Regex.compile:40 org.lib.Regex.needle:45");
    shop.add(
        50, 1, "com.acme.Shop.main:304 com.acme.Shop.lambda$main$0:315 org.lib.Regex.needle:45");
    Path profile = box.file(ProfileFile.DEFAULT_NAME);
    ProfileFile.create(profile);
    try (ProfileWriter out = new ProfileWriter(profile, Files.size(profile))) {
      out.write(new Run().with(Fact.MAIN_CLASS, "com.acme.Shop"));
      out.write(shop.window.build());
      out.write(new Status(SLICES * Sum.SLICE_NANOS, SLICES * Sum.SLICE_NANOS, 0, 0, true));
    }
  }

  /** Takes the outermost frame first. */
  private void add(int slice, int samples, String stack) {
    String[] names = stack.split(" ");
    Frame[] frames = new Frame[names.length];
    for (int i = 0; i < names.length; i++) {
      String[] place = names[i].split(":");
      int dot = place[0].lastIndexOf('.');
      Method method = new Method(place[0].substring(0, dot), place[0].substring(dot + 1), "()V");
      frames[names.length - 1 - i] = new Frame(method, 0, Integer.parseInt(place[1]), FrameKind.C2);
    }
    for (int i = 0; i < samples; i++) {
      window.accept(slice * Sum.SLICE_NANOS, Event.CPU, "main", frames, 1, Sum.NONE);
    }
  }
}
