/** The adapter for the Glue catalog. Glue's own types and errors stop here. */
@NullMarked
package io.gluesmith.core.aws.glue;

import org.jspecify.annotations.NullMarked;
