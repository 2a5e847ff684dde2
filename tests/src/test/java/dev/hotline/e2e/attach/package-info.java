/** Recording a JVM that is running already, and leaving it as it was. */
@NullMarked
package dev.hotline.e2e.attach;

import org.jspecify.annotations.NullMarked;
