package dev.hotline.netbeans.drive;

import static dev.hotline.netbeans.drive.Desk.check;

import java.io.File;
import org.netbeans.api.autoupdate.InstallSupport;
import org.netbeans.api.autoupdate.OperationContainer;
import org.netbeans.api.autoupdate.UpdateElement;
import org.netbeans.api.autoupdate.UpdateUnitProviderFactory;
import org.openide.modules.ModuleInfo;
import org.openide.modules.Modules;

/** Makes the calls of Tools > Plugins > Downloaded > Install. */
final class PluginManager {
  private PluginManager() {}

  static void install(File nbm) throws Exception {
    UpdateElement plugin =
        UpdateUnitProviderFactory.getDefault()
            .create("downloaded", nbm)
            .getUpdateUnits()
            .get(0)
            .getAvailableUpdates()
            .get(0);
    OperationContainer<InstallSupport> operation = OperationContainer.createForInstall();
    OperationContainer.OperationInfo<InstallSupport> info = operation.add(plugin);
    check(info.getBrokenDependencies().isEmpty(), info.getBrokenDependencies());
    InstallSupport support = operation.getSupport();
    Object restart =
        support.doInstall(support.doValidate(support.doDownload(null, false, true), null), null);
    check(restart == null, "the plugin asks for a restart");
    Desk.await("the plugin to be on", PluginManager::isEnabled, it -> it);
  }

  static boolean isEnabled() {
    ModuleInfo plugin = Modules.getDefault().findCodeNameBase("dev.hotline.netbeans");
    return plugin != null && plugin.isEnabled();
  }
}
