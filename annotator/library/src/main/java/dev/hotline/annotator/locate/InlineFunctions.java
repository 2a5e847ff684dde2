package dev.hotline.annotator.locate;

import static java.util.Comparator.comparingInt;

import dev.hotline.annotator.bytecode.LineTable;
import dev.hotline.annotator.bytecode.LineTable.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Names Kotlin's inlined functions, which the source map does not. The compiler marks each inlined
 * body with a local variable that lives as long.
 */
final class InlineFunctions {
  private static final String FUNCTION = "$i$f$";
  private static final String LAMBDA = "$i$a$-";

  private InlineFunctions() {}

  /** The function whose own text became a line of the class file. */
  static Optional<String> nameAt(LineTable table, int line) {
    return table.entries().stream()
        .filter(entry -> entry.line() == line)
        .findFirst()
        .flatMap(entry -> innermostAt(table, entry.bci()));
  }

  private static Optional<String> innermostAt(LineTable table, int bci) {
    List<String> functions = new ArrayList<>();
    List<Variable> outermostFirst =
        table.variables().stream()
            .filter(variable -> variable.from() <= bci && bci < variable.to())
            .sorted(comparingInt(Variable::from))
            .toList();
    for (Variable variable : outermostFirst) {
      String name = variable.name();
      if (name.startsWith(FUNCTION)) {
        functions.add(plain(name.substring(FUNCTION.length())));
      } else if (name.startsWith(LAMBDA)) {
        // A lambda's text belongs to the caller of the function that it was passed to.
        int callee = functions.lastIndexOf(plain(name.substring(LAMBDA.length())));
        if (callee >= 0) {
          functions.subList(callee, functions.size()).clear();
        }
      }
    }
    return functions.isEmpty()
        ? Optional.empty()
        : Optional.of(functions.get(functions.size() - 1));
  }

  /** Without the suffixes for scopes, modules and value classes. */
  private static String plain(String name) {
    return name.split("[-$\\\\]", 2)[0];
  }
}
