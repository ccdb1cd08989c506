/** Answers "what can Athena not see, and why?" for every file of a schema. It changes nothing. */
@NullMarked
package io.gluesmith.core.command.audit;

import org.jspecify.annotations.NullMarked;
