/** The lock that keeps apart runs that would move files to different places. */
@NullMarked
package io.gluesmith.core.state.lock;

import org.jspecify.annotations.NullMarked;
