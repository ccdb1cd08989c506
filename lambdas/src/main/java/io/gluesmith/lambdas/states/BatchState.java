package io.gluesmith.lambdas.states;

import io.gluesmith.lambdas.work.Execution;

/** What a Map state passes to one iteration, and the iteration back. */
record BatchState(Execution execution, int batch, boolean finished) {}
