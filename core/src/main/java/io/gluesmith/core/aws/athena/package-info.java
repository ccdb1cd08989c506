/** Runs statements in Athena. */
@NullMarked
package io.gluesmith.core.aws.athena;

import org.jspecify.annotations.NullMarked;
