/** Figures, targets, and their forms: table, JSON and chart. */
@NullMarked
package dev.yonder.bench.report;

import org.jspecify.annotations.NullMarked;
