package io.gluesmith.registrar.hive;

import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.registrar.catalog.AddPartitionResult;
import io.gluesmith.registrar.catalog.CatalogException;

/** Who the registrar is to Hive. */
record HiveLogin(String username, String password) {
    /** SASL PLAIN takes no empty password, even where the server checks none. */
    static final HiveLogin ANONYMOUS = new HiveLogin("gluesmith", "none");

    /** Throws a {@link CatalogException} that quotes nothing of the secret. */
    static HiveLogin parse(String name, String json) {
        JsonNode secret = Json.treeOrMissing(json);
        String username = secret.path("username").asText("").strip();
        String password = secret.path("password").asText("");
        if (username.isEmpty()) {
            throw new CatalogException(new AddPartitionResult.Problem(
                    "The secret " + name
                            + " has no username. Store it as {\"username\": \"...\", \"password\": \"...\"}.",
                    true));
        }
        return new HiveLogin(username, password.isEmpty() ? ANONYMOUS.password : password);
    }

    @Override
    public String toString() {
        return "HiveLogin[hidden]";
    }
}
