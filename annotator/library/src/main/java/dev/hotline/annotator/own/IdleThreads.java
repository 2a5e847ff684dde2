package dev.hotline.annotator.own;

import static java.util.stream.Collectors.partitioningBy;

import dev.hotline.annotator.locate.Site;
import dev.hotline.annotator.locate.Sites;
import dev.hotline.annotator.profile.CostKind;
import dev.hotline.annotator.profile.Profile;
import dev.hotline.annotator.profile.Sample;
import dev.hotline.stack.Continuations;
import dev.hotline.stack.Marks;
import dev.hotline.stack.Method;
import dev.hotline.stack.StackTree;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds the wall time in which a thread waits for work, and nobody waits for it. A server has so
 * much of that, and in such an arbitrary amount, that it would drown the waits of its requests.
 */
public final class IdleThreads {
  // For a profile without own code: where pools, timers and servers wait for their next task.
  private static final Pattern WAITS_FOR_WORK =
      Pattern.compile(
          "(?:ThreadPoolExecutor.getTask|ForkJoinPool.awaitWork|SingleThreadEventExecutor.takeTask"
              + "|QueuedThreadPool.Runner.idleJobPoll|SelectorImpl.lockAndDoSelect"
              + "|ServerSocket(?:ChannelImpl)?.accept)$");
  // How a framework lets main rest until the end.
  private static final Pattern AWAITS_THE_END =
      Pattern.compile(
          "join|await(?:Termination|Terminated|Shutdown|Stop|Uninterruptibly)?|blockUntilShutdown"
              + "|waitFor(?:Exit|Shutdown)|sync(?:Uninterruptibly)?");
  private static final Set<CostKind> OF_WORK =
      Set.of(CostKind.SOCKET, CostKind.FILE, CostKind.LOCK);

  private final Profile profile;
  private final Sites sites;
  private final StackTree stacks;
  private final OwnFrames own;
  // By stack: whether a frame of it is own code, or may have been lost that was.
  private final BitSet mayHaveOwn = new BitSet();
  private final BitSet waitsForWork = new BitSet();
  // By stack: whether an own main is on it, and whether own code has been called back below that.
  private final BitSet underMain = new BitSet();
  private final BitSet calledBack = new BitSet();
  private final Map<Integer, Long> weightsOfMainsCalls = new HashMap<>();
  private long weightOfMain;
  private boolean servesBesideMain;

  private IdleThreads(Profile profile, Sites sites, OwnFrames own) {
    this.profile = profile;
    this.sites = sites;
    this.stacks = sites.stacks();
    this.own = own;
    markStacks();
    for (Sample sample : profile.samples()) {
      int stack = sites.stackOf(sample);
      if (underMain.get(stack)) {
        weightOfMain += sample.weight();
        weightsOfMainsCalls.merge(own.callee(stack), sample.weight(), Long::sum);
      } else {
        servesBesideMain |= own.blamed(stack) != StackTree.EMPTY;
      }
    }
  }

  /** Sets them aside, unless there is nothing else, as when the user has selected just those. */
  public static Profile setAside(Profile profile, Sites sites, OwnFrames own) {
    Map<Boolean, List<Sample>> idle =
        profile.samples().stream()
            .collect(partitioningBy(new IdleThreads(profile, sites, own)::isIdle));
    List<Sample> busy = idle.getOrDefault(false, List.of());
    return busy.isEmpty() ? profile : profile.parted(busy, idle.getOrDefault(true, List.of()));
  }

  private void markStacks() {
    BitSet lostFrames = new BitSet();
    BitSet poolFrames = new BitSet();
    for (int id = 0; id < stacks.frames().size(); id++) {
      Method method = stacks.frames().get(id).method();
      lostFrames.set(id, standsForLostFrames(method));
      poolFrames.set(id, WAITS_FOR_WORK.matcher(method.qualifiedName()).find());
    }
    for (int stack = 1; stack < stacks.size(); stack++) {
      int caller = stacks.caller(stack);
      int frame = stacks.frameId(stack);
      boolean isOwn = own.isOwn(stack);
      boolean belowMain = underMain.get(caller);
      mayHaveOwn.set(stack, isOwn || lostFrames.get(frame) || mayHaveOwn.get(caller));
      waitsForWork.set(stack, poolFrames.get(frame) || waitsForWork.get(caller));
      underMain.set(
          stack, belowMain || (isOwn && stacks.frame(stack).method().name().equals("main")));
      calledBack.set(stack, calledBack.get(caller) || (isOwn && belowMain && !own.isOwn(caller)));
    }
  }

  private static boolean standsForLostFrames(Method method) {
    return method.equals(Marks.CUT.method())
        || method.equals(Marks.BROKEN.method())
        || method.equals(Marks.UNLOADED.method())
        || Continuations.isBarrier(method);
  }

  /** A thread that runs a library's code is at work, whoever has asked for that. */
  private boolean isIdle(Sample sample) {
    int stack = sites.stackOf(sample);
    if (!profile.isWait(sample)) {
      return false;
    } else if (own.code().classes().isEmpty()) {
      return waitsForWork.get(stack);
    }
    return !mayHaveOwn.get(stack) || (!OF_WORK.contains(sample.kind()) && isRestOfMain(stack));
  }

  /**
   * A batch job's or a client's main may await a library's future too. But then it does other
   * things as well, or no other thread runs the user's code.
   */
  private boolean isRestOfMain(int stack) {
    if (!underMain.get(stack) || calledBack.get(stack)) {
      return false;
    }
    int callee = own.callee(stack);
    if (callee == StackTree.EMPTY) {
      return own.blamed(stack) == StackTree.EMPTY; // It has handed over to a framework.
    }
    Site site = sites.of(stacks.frameId(callee));
    return servesBesideMain
        && site != null
        && !site.file().isFromJdk()
        && AWAITS_THE_END.matcher(site.method().name()).matches()
        && 2 * weightsOfMainsCalls.getOrDefault(callee, 0L) > weightOfMain;
  }
}
