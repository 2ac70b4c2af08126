/** Servers, proxies and workers from the properties of a Spring Boot application. */
@NullMarked
package dev.yonder.spring;

import org.jspecify.annotations.NullMarked;
