/** How folders map to partition values. Publishing, auditing, registering and patterns all use this model. */
@NullMarked
package io.gluesmith.core.model.partition;

import org.jspecify.annotations.NullMarked;
