/** What a sync did, as the ticket, the terminal and JSON all tell it. */
@NullMarked
package io.gluesmith.core.model.report;

import org.jspecify.annotations.NullMarked;
