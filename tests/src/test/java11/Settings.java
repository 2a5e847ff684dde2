import java.io.File;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Security;
import java.time.ZoneId;
import java.util.concurrent.ForkJoinPool;
import java.util.logging.LogManager;

/** Makes the settings that count only before the JDK has looked, and prints what came of them. */
public class Settings {
  public static void main(String[] args) throws Exception {
    System.setProperty("java.net.preferIPv4Stack", "true");
    System.setProperty("java.util.logging.manager", Logs.class.getName());
    System.setProperty("user.timezone", "Asia/Kathmandu");
    System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "7");
    System.setProperty("jdk.net.hosts.file", write("hosts", "192.0.2.7 made.up"));
    System.setProperty("java.security.properties", write("security", "made.up=yes"));
    System.setProperty("java.locale.providers", "CLDR");

    try (ServerSocketChannel channel = ServerSocketChannel.open()) {
      channel.bind(new InetSocketAddress(0));
      System.out.println(((InetSocketAddress) channel.getLocalAddress()).getAddress());
    }
    System.out.println(LogManager.getLogManager().getClass());
    System.out.println(ZoneId.systemDefault());
    System.out.println(ForkJoinPool.getCommonPoolParallelism());
    System.out.println(InetAddress.getByName("made.up"));
    System.out.println(Security.getProperty("made.up"));
    System.out.println(
        System.getProperty("sun.boot.library.path").split(File.pathSeparator).length);
  }

  private static String write(String name, String text) throws Exception {
    return Files.writeString(Path.of(name), text).toString();
  }

  public static class Logs extends LogManager {}
}
