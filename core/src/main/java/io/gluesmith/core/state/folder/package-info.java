/** A target's state folder: where each kind of record is, and how it is read and written. */
@NullMarked
package io.gluesmith.core.state.folder;

import org.jspecify.annotations.NullMarked;
