package io.gluesmith.it.memory;

class InMemoryGlueTest extends GlueContract {
    InMemoryGlueTest() {
        super(new InMemoryGlue(), "db");
    }
}
