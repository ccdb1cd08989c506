/** Making SDK clients, calling them side by side, and putting their errors into words. */
@NullMarked
package io.gluesmith.core.aws.client;

import org.jspecify.annotations.NullMarked;
