<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE type PUBLIC "-//NetBeans//DTD annotation type 1.1//EN" "http://www.netbeans.org/dtds/annotation-type-1_1.dtd">
<type name="hotline-warm-line" description_key="warm-line" localizing_bundle="dev.hotline.netbeans.Bundle" type="line"
      visible="true" severity="ok" priority="420" use_custom_sidebar_color="true" custom_sidebar_color="0xF2994A"/>
