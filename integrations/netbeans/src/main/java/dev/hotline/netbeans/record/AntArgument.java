package dev.hotline.netbeans.record;

import java.util.List;
import org.netbeans.api.extexecution.startup.StartupExtender.StartMode;
import org.netbeans.spi.extexecution.startup.StartupExtenderImplementation;
import org.openide.util.Lookup;

/**
 * Gets an argument into the JVM of an Ant project. NetBeans asks this class on every run, and does
 * not say which it is. So there is an answer only from within the call that starts ours.
 */
@StartupExtenderImplementation.Registration(
    displayName = "Hotline",
    argumentsQuoted = false,
    startMode = {StartMode.NORMAL, StartMode.TEST_NORMAL})
public final class AntArgument implements StartupExtenderImplementation {
  private static final ThreadLocal<List<String>> ARGUMENTS = ThreadLocal.withInitial(List::of);

  static void during(String argument, Runnable call) {
    ARGUMENTS.set(List.of(argument));
    try {
      call.run();
    } finally {
      ARGUMENTS.remove();
    }
  }

  @Override
  public List<String> getArguments(Lookup context, StartMode mode) {
    return ARGUMENTS.get();
  }
}
