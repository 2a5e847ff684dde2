package dev.hotline.e2e.harness;

import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Keeps each class to Linux, unless it names its systems with {@link EnabledOnOs}. */
public final class LinuxByDefault implements ExecutionCondition {
  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    return OS.LINUX.isCurrentOs()
            || context.getTestClass().isEmpty()
            || AnnotationSupport.isAnnotated(context.getTestClass(), EnabledOnOs.class)
        ? ConditionEvaluationResult.enabled("it can run here")
        : ConditionEvaluationResult.disabled("it needs Linux's engines, /proc, signals or tools");
  }
}
