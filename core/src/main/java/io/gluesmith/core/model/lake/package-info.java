/** Folders and files, and what their names say about them. */
@NullMarked
package io.gluesmith.core.model.lake;

import org.jspecify.annotations.NullMarked;
