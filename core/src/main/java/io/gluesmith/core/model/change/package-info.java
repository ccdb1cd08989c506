/** Changes as values: what a sync or an undo means to do, and what the journal records. */
@NullMarked
package io.gluesmith.core.model.change;

import org.jspecify.annotations.NullMarked;
