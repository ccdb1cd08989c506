package io.gluesmith.registrar.catalog;

/** A catalog cannot be reached, or refuses. */
public final class CatalogException extends RuntimeException {
    private final AddPartitionResult.Problem problem;

    public CatalogException(AddPartitionResult.Problem problem) {
        super(problem.text());
        this.problem = problem;
    }

    public AddPartitionResult.Problem problem() {
        return problem;
    }
}
