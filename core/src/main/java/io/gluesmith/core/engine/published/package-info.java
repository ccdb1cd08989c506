/** Judges a table as it is published: which files its queries reach, and whether they read them rightly. */
@NullMarked
package io.gluesmith.core.engine.published;

import org.jspecify.annotations.NullMarked;
