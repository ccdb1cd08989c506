/** The steps of a sync, which the Lambdas and the CLI both call: plan, clear, publish. */
@NullMarked
package io.gluesmith.core.command.sync;

import org.jspecify.annotations.NullMarked;
