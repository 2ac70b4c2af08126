package dev.yonder;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Runs a class's test methods, which take no parameters, in a JVM that has the agent. Each gets a new instance of its class there,
 * and no set-up methods or extensions. {@link AgentJvm#worker} is a second process for them.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(AgentJvm.class)
public @interface WithAgent {}
