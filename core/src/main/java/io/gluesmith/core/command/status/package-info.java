/** Which tables are stale or broken right now, from the state, the catalog and a few listings. */
@NullMarked
package io.gluesmith.core.command.status;

import org.jspecify.annotations.NullMarked;
