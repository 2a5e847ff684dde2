package dev.hotline.annotator.attribution;

import dev.hotline.annotator.profile.CostKind;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.annotator.profile.Samples;
import dev.hotline.format.Event;
import dev.hotline.stack.Frame;
import dev.hotline.stack.FrameKind;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Settles each sample's kind of cost by its frames. Some routines of the JVM and the JDK have one
 * purpose, which says more than their instructions do, and is known without any machine code.
 */
final class FrameCosts {
  private static final List<Purpose> OF_STUBS =
      List.of(
          new Purpose(
              CostKind.COPY, "arraycopy|^(arrayof_)?j[a-z]+_fill|JVM_Clone|(Copy|Set)Memory"),
          new Purpose(CostKind.CALL, "[iv]table stub|I2C/C2I"),
          new Purpose(
              CostKind.ALLOCATION,
              "(\\b|_)new_|newarray|::_new$|JVM_New\\w*Array|Unsafe_AllocateInstance"),
          new Purpose(CostKind.LOCK, "monitor_?(enter|exit|locking|unlocking)"),
          new Purpose(CostKind.GC_BARRIER, "barrier_slow|BarrierSet"),
          new Purpose(CostKind.TYPE_CHECK, "subtype|secondary_supers"),
          new Purpose(CostKind.DIVISION, "(^|::|libm)([df]rem|fmod)$"),
          new Purpose(
              CostKind.ARITHMETIC,
              "(^|::)(libm|d)(sin|cos|tan|tanh|exp|log|log10|pow|cbrt)$|ToLen$|^mulAdd$|montgomery"
                  + "|implCompress|^updateBytes|crypt(Block|_?AESCrypt)|^ghash_"));

  private static final List<Purpose> OF_METHODS =
      List.of(
          new Purpose(
              CostKind.COPY,
              "^java.util.Arrays.(fill|copyOf)|^java.lang.(System.arraycopy|Object.clone)$"),
          new Purpose(
              CostKind.ALLOCATION,
              "^java.lang.(StringConcatHelper.|(Abstract)?StringBu\\w+.(<init>|append|toString)$)"
                  + "|Unsafe.allocate(Instance|UninitializedArray)"),
          new Purpose(
              CostKind.LOCK, "^java.util.concurrent.locks.*\\.(try|un|read|write)*lock\\w*$"));

  private static final Pattern JDK = Pattern.compile("(java|jdk|sun)\\.");

  private record Purpose(CostKind kind, Pattern names) {
    Purpose(CostKind kind, String names) {
      this(kind, Pattern.compile(names, Pattern.CASE_INSENSITIVE));
    }
  }

  /** What a method is for, or {@code OTHER}, and whether it may only be helping its caller. */
  private record Role(CostKind kind, boolean helps) {}

  private final Profile profile;
  private final StackTree stacks;
  private final Role[] roles;
  private @Nullable WaitKinds waits;

  private FrameCosts(Profile profile) {
    this.profile = profile;
    this.stacks = profile.stacks();
    Map<Method, Role> known = new HashMap<>();
    this.roles =
        stacks.frames().stream()
            .map(Frame::method)
            .map(method -> known.computeIfAbsent(method, FrameCosts::roleOf))
            .toArray(Role[]::new);
  }

  static Profile apply(Profile profile) {
    return profile.with(
        profile.stacks(), Samples.costing(profile.samples(), new FrameCosts(profile)::kindOf));
  }

  private static Role roleOf(Method method) {
    boolean stub = method.className().isEmpty();
    if (!stub && !JDK.matcher(method.className()).lookingAt()) {
      return new Role(CostKind.OTHER, false);
    }
    String name = method.qualifiedName();
    for (Purpose purpose : stub ? OF_STUBS : OF_METHODS) {
      if (purpose.names.matcher(name).find()) {
        return new Role(purpose.kind, false);
      }
    }
    return new Role(CostKind.OTHER, true);
  }

  private CostKind kindOf(Sample sample) {
    if (!profile.event().isTimed()) {
      return profile.event().isInBytes() ? CostKind.ALLOCATION : CostKind.LOCK;
    }
    SampledStack stack = new SampledStack(stacks, sample.stack());
    // What a stub calls is its own business: class loading also allocates and locks.
    CostKind purpose = purposeOf(stack.entered());
    CostKind own = sample.kind();
    if (profile.isWait(sample)) {
      return purpose == CostKind.LOCK ? purpose : waitOf(sample);
    } else if (profile.event() == Event.WALL && stack.isInCall() && purpose == CostKind.OTHER) {
      // No signal interrupts a disk, so a thread that waits for one seems to run when it is back.
      CostKind kind = waitOf(sample);
      return kind == CostKind.FILE || kind == CostKind.SOCKET ? kind : CostKind.NATIVE;
    } else if (stack.firstBeyond().isPresent()) {
      // The kernel supplies a page when it is first written.
      boolean faults = !stack.isInCall() && (own == CostKind.ALLOCATION || own == CostKind.COPY);
      return faults ? own : purpose == CostKind.OTHER ? CostKind.NATIVE : purpose;
    } else if (stack.tier() == FrameKind.INTERPRETED) {
      return CostKind.INTERPRETER;
    }
    boolean saysMore =
        own == CostKind.LOCK
            || own == CostKind.ALLOCATION
            || (own == CostKind.MEMORY && purpose == CostKind.ALLOCATION);
    return saysMore || purpose == CostKind.OTHER ? own : purpose;
  }

  private CostKind waitOf(Sample sample) {
    if (waits == null) {
      waits = new WaitKinds(stacks);
    }
    return waits.of(sample.stack());
  }

  /** That of the innermost routine that has one, unless it has called back out of the JDK. */
  private CostKind purposeOf(int stack) {
    for (int at = stack; at != StackTree.EMPTY; at = stacks.caller(at)) {
      Role role = roles[stacks.frameId(at)];
      if (!role.helps) {
        return role.kind;
      }
    }
    return CostKind.OTHER;
  }
}
