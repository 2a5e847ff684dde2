package dev.hotline.annotator.read;

import dev.hotline.format.ClassInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers the descriptions of classes, and notes those that ran in several versions. */
record ClassVersions(Map<String, ClassInfo> first, Map<String, List<ClassInfo>> several) {
  ClassVersions() {
    this(new HashMap<>(), new HashMap<>());
  }

  void add(ClassInfo info) {
    ClassInfo known = first.get(info.name());
    if (known == null || known.hash() == 0) {
      first.put(info.name(), info);
    } else if (info.hash() != 0 && info.hash() != known.hash()) {
      List<ClassInfo> all =
          several.computeIfAbsent(info.name(), name -> new ArrayList<>(List.of(known)));
      if (all.stream().noneMatch(version -> version.hash() == info.hash())) {
        all.add(info);
      }
    }
  }
}
