<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE filesystem PUBLIC "-//NetBeans//DTD Filesystem 1.2//EN" "http://www.netbeans.org/dtds/filesystem-1_2.dtd">
<!-- What NetBeans has no annotation for. -->
<filesystem>
  <folder name="Editors">
    <folder name="SideBar">
      <file name="dev-hotline-netbeans-view-HeatBar$Factory.instance">
        <attr name="position" intvalue="1050"/>
      </file>
    </folder>
    <folder name="AnnotationTypes">
      <file name="hotline-warm-line.xml" url="view/warm-line.xml"/>
      <file name="hotline-hot-line.xml" url="view/hot-line.xml"/>
    </folder>
  </folder>
  <folder name="Menu">
    <folder name="Profile">
      <!-- Where NetBeans's own profiler puts this menu, if it is installed. -->
      <attr name="position" intvalue="850"/>
      <folder name="Hotline">
        <attr name="position" intvalue="53"/>
        <attr name="displayName" bundlevalue="dev.hotline.netbeans.Bundle#Menu/Profile/Hotline"/>
      </folder>
    </folder>
  </folder>
  <folder name="Projects">
    <folder name="org-netbeans-modules-maven">
      <folder name="Lookup">
        <file name="hotline-actions.instance">
          <attr name="instanceOf" stringvalue="org.netbeans.spi.project.LookupProvider"/>
          <attr name="instanceCreate" methodvalue="org.netbeans.api.maven.MavenActions.forProjectLayer"/>
          <attr name="resource" stringvalue="nbres:/dev/hotline/netbeans/record/maven-actions.xml"/>
        </file>
      </folder>
    </folder>
  </folder>
</filesystem>
