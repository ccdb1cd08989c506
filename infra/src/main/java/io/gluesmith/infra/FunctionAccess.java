package io.gluesmith.infra;

import io.gluesmith.core.config.Target;
import java.util.List;
import java.util.Optional;

/** What one function does to a target, and as whom. */
interface FunctionAccess {
    /** The path of its role, by which a role in another account trusts it. */
    default String rolePath() {
        return Functions.ROLE_PATH;
    }

    /** The role that it assumes for a target in another account. */
    default Optional<String> roleIn(Target target) {
        return target.access().role();
    }

    List<Grant> needs(TargetGrants target);
}
