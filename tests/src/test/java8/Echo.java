/** Shows all that a program can see of its surroundings, and exits as its first argument says. */
public class Echo {
  public static void main(String[] args) throws Exception {
    System.out.println(String.join("|", args));
    System.out.println("threads: " + Thread.activeCount());
    for (int next = System.in.read(); next >= 0; next = System.in.read()) {
      System.out.write(next);
    }
    System.out.flush();
    System.err.println("to stderr");
    System.exit(Integer.parseInt(args[0]));
  }
}
