/** The views that turn a change log into its source table, as it is now and as it was. */
@NullMarked
package io.gluesmith.core.engine.plan.current;

import org.jspecify.annotations.NullMarked;
