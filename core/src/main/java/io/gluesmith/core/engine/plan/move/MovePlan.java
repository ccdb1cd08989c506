package io.gluesmith.core.engine.plan.move;

import io.gluesmith.core.model.change.Change;
import io.gluesmith.core.model.finding.Findings;
import java.util.List;

/**
 * Which files must move for a table in date folders to see them.
 *
 * @param unplanned change files in the root that are left for a further round
 * @param outdated whether files changed between the listing and the look at them, so that a further round must see
 */
public record MovePlan(List<Change.MoveFile> moves, long unplanned, boolean outdated, Findings findings) {}
