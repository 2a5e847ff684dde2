/** Prints "warm", and waits for stdin to end. */
public class Idle {
  public static void main(String[] args) throws Exception {
    System.out.println("warm");
    System.in.read();
  }
}
