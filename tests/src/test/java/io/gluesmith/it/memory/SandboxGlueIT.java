package io.gluesmith.it.memory;

import io.gluesmith.it.support.SharedAws;
import io.gluesmith.sandbox.aws.LocalAws;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SharedAws.class)
class SandboxGlueIT extends GlueContract {
    SandboxGlueIT(LocalAws aws) {
        super(aws.glue(), SharedAws.unique("contract"));
    }
}
