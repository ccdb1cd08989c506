/** A target's memory of its runs, and the lock that keeps their moves apart. Both live in its state folder. */
@NullMarked
package io.gluesmith.core.state.journal;

import org.jspecify.annotations.NullMarked;
