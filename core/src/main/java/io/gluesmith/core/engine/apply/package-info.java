/** Carries plans out. Every write to a lake or a published table passes through here, after the journal has its intent. */
@NullMarked
package io.gluesmith.core.engine.apply;

import org.jspecify.annotations.NullMarked;
