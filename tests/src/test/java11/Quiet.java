import java.io.IOException;

/** Does nothing until its stdin ends. */
public class Quiet {
  public static void main(String[] args) throws IOException {
    System.in.read();
  }
}
