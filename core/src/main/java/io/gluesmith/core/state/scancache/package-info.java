/** What earlier syncs have read of each table, so that a file is read once in its life. Losing it costs only rereading. */
@NullMarked
package io.gluesmith.core.state.scancache;

import org.jspecify.annotations.NullMarked;
