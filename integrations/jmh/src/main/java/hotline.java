import dev.hotline.jmh.LineProfiler;
import org.openjdk.jmh.profile.ProfilerException;

/** What {@code -prof hotline} loads, since JMH finds a profiler by its class's full name. */
@SuppressWarnings({"DefaultPackage", "IdentifierName"})
public final class hotline extends LineProfiler {
  public hotline(String options) throws ProfilerException {
    super(options);
  }
}
