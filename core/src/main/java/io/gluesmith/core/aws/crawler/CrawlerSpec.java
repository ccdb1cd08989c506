package io.gluesmith.core.aws.crawler;

import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.text.Digest;
import io.gluesmith.core.model.text.Words;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import software.amazon.awssdk.services.glue.model.CrawlerTargets;
import software.amazon.awssdk.services.glue.model.DeleteBehavior;
import software.amazon.awssdk.services.glue.model.S3Target;
import software.amazon.awssdk.services.glue.model.SchemaChangePolicy;
import software.amazon.awssdk.services.glue.model.UpdateBehavior;

/** The crawler for one target and schema, set up so that it can neither merge nor split tables. */
public record CrawlerSpec(String environment, S3Folder folder, String database, String stagingDatabase) {
    /** Athena skips these too. Patterns are relative to the table's folder. */
    private static final List<String> HIDDEN = List.of("_**", ".**", "**/_**", "**/.**", "**_$folder$");

    /** How the names of all of a target's crawlers start, which is what IAM policies go by. */
    public static String namePrefix(String environment) {
        return "gluesmith-" + (environment.isEmpty() ? "" : environment.toLowerCase(Locale.ROOT) + "-");
    }

    public String name() {
        return namePrefix(environment) + readableSchema() + "-" + Digest.of(folder.uri(), database);
    }

    /** Lets one schema's staging tables be listed without all the others'. */
    String tablePrefix() {
        return readableSchema() + "_";
    }

    CrawlerTargets targets(List<S3Folder> folders) {
        Stream<S3Target> targets = folders.stream()
                .map(folder ->
                        S3Target.builder().path(folder.uri()).exclusions(HIDDEN).build());
        return CrawlerTargets.builder().s3Targets(targets.toList()).build();
    }

    String configuration() {
        return """
                {"Version":1.0,"CreatePartitionIndex":false,"Grouping":\
                {"TableGroupingPolicy":"CombineCompatibleSchemas","TableLevelConfiguration":%s}}""".formatted(folder.depth() + 1);
    }

    /** Staging mirrors the lake. It is the published tables that remember. A crawl of some tables must leave the others'. */
    SchemaChangePolicy changePolicy(boolean ofAllTables) {
        return SchemaChangePolicy.builder()
                .updateBehavior(UpdateBehavior.UPDATE_IN_DATABASE)
                .deleteBehavior(ofAllTables ? DeleteBehavior.DELETE_FROM_DATABASE : DeleteBehavior.LOG)
                .build();
    }

    private String readableSchema() {
        String plain = Words.plain(folder.name());
        return plain.substring(0, Math.min(plain.length(), 60));
    }
}
