/** Table definitions, and deciding which one a table's files call for. Nothing here does I/O. */
@NullMarked
package io.gluesmith.core.engine.plan.table;

import org.jspecify.annotations.NullMarked;
