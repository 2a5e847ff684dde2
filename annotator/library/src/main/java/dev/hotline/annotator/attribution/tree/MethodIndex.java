package dev.hotline.annotator.attribution.tree;

import dev.hotline.annotator.bytecode.ClassRepository;
import dev.hotline.annotator.bytecode.MethodCode;
import dev.hotline.format.Run;
import dev.hotline.stack.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The methods of one recording, as far as they have been asked for. It is for one thread. */
public final class MethodIndex {
  private final ClassRepository classes;
  private final ObservedCalls observed;
  private final ObjectLayout layout;
  private final Map<Method, List<MethodFacts>> byMethod = new HashMap<>();

  public MethodIndex(Run run, ClassRepository classes, ObservedCalls observed) {
    this.classes = classes;
    this.observed = observed;
    this.layout = new ObjectLayout(run, classes);
  }

  public ObjectLayout layout() {
    return layout;
  }

  ClassRepository classes() {
    return classes;
  }

  ObservedCalls observed() {
    return observed;
  }

  /** One for each stored version of the method's class. */
  List<MethodFacts> of(Method method) {
    List<MethodFacts> versions = byMethod.get(method);
    if (versions == null) {
      versions = new ArrayList<>(1);
      for (MethodCode code : classes.versionsOf(method)) {
        versions.add(new MethodFacts(code, classes, layout));
      }
      byMethod.put(method, versions);
    }
    return versions;
  }
}
