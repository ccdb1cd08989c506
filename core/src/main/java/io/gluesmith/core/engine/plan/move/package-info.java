/** Decides which files must move for a table in date folders to see them, and where to. Nothing here does I/O. */
@NullMarked
package io.gluesmith.core.engine.plan.move;

import org.jspecify.annotations.NullMarked;
