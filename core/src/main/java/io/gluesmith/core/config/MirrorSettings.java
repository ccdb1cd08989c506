package io.gluesmith.core.config;

import io.gluesmith.core.model.lake.S3Folder;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a target's mirrors are kept, and how Athena is asked to keep them.
 *
 * @param results where Athena writes, unless the workgroup says otherwise
 * @param role what the workflow assumes when the lake is in another account
 * @param kmsKey the key of the mirrors and the results
 */
public record MirrorSettings(
        S3Folder location, String workgroup, S3Folder results, Optional<String> role, Optional<String> kmsKey) {

    public static final String USUAL_WORKGROUP = "primary";

    /**
     * Checks what someone typed.
     *
     * @throws IllegalArgumentException when a sync would take a folder for a schema
     */
    public static MirrorSettings of(
            S3Folder lake,
            S3Folder location,
            Optional<String> workgroup,
            Optional<S3Folder> results,
            Optional<String> role,
            Optional<String> kmsKey) {
        Stream.concat(Stream.of(location), results.stream()).forEach(folder -> Target.stateFor(lake, folder.uri()));
        return new MirrorSettings(
                location, workgroup.orElse(USUAL_WORKGROUP), results.orElse(location.child("_results")), role, kmsKey);
    }

    static MirrorSettings read(Setting setting, S3Folder lake, Target.Access access) {
        Setting.Mapping mirror = setting.mapping("location", "workgroup", "results", "role", "kmsKey");
        Optional<String> role = mirror.optional("role", ValueParsers::role);
        boolean shared = role.isPresent()
                && Stream.of(access.role(), access.moverRole(), access.crawlerRole())
                        .anyMatch(role::equals);
        if (shared || !role.map(Target.Access::accountOf).equals(access.account())) {
            throw setting.error(
                    "a mirror needs a role of its own in the lake's account if that is another account, and else none");
        }
        return of(
                lake,
                mirror.required("location").as(text -> Target.stateFor(lake, text)),
                mirror.optional("workgroup").map(name -> name.matching("[\\w.-]{1,128}", "give a workgroup's name")),
                mirror.optional("results", text -> Target.stateFor(lake, text)),
                role,
                mirror.optional("kmsKey", ValueParsers::kmsKey));
    }
}
