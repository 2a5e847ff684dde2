package dev.hotline.netbeans.record;

import dev.hotline.netbeans.view.ShownProfile;
import java.io.IOException;
import org.openide.util.RequestProcessor;

/** Work for another thread than the event thread, whose failure the user is told. */
interface Background {
  void work() throws IOException;

  static void run(Background job) {
    RequestProcessor.getDefault()
        .execute(
            () -> {
              try {
                job.work();
              } catch (IOException e) {
                ShownProfile.get().fail(e);
              }
            });
  }
}
