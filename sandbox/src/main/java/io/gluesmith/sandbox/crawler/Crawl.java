package io.gluesmith.sandbox.crawler;

import io.gluesmith.sandbox.crawler.CrawlerDefinition.Target;
import io.gluesmith.sandbox.lake.DuckDb;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.InvalidObjectStateException;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The work of a crawl: read the targets, group their files, write the catalog. */
final class Crawl {
    private final BiFunction<Region, String, S3Client> s3;
    private final BiFunction<Region, String, GlueClient> glue;
    private final Classifier classifier;

    /** A file that was only moved, or has not changed, is not fetched again. */
    private final Map<String, FileSchema> schemasByEtag = new ConcurrentHashMap<>();

    Crawl(BiFunction<Region, String, S3Client> s3, BiFunction<Region, String, GlueClient> glue, DuckDb duckDb) {
        this.s3 = s3;
        this.glue = glue;
        this.classifier = new Classifier(duckDb);
    }

    void run(Region region, CrawlerDefinition crawler) {
        Map<String, SortedMap<String, FileSchema>> files = new HashMap<>();
        for (Target target : crawler.targets()) {
            files.put(target.location(), read(s3.apply(region, crawler.role()), target));
        }
        new CatalogWriter(glue.apply(region, crawler.role()), crawler).write(TableGrouping.tables(crawler, files));
    }

    private SortedMap<String, FileSchema> read(S3Client client, Target target) {
        SortedMap<String, FileSchema> files = new TreeMap<>();
        for (S3Object object : client.listObjectsV2Paginator(
                        list -> list.bucket(target.bucket()).prefix(target.prefix()))
                .contents()) {
            if (object.size() > 0 && !isHidden(object.key(), target) && !target.excludes(object.key())) {
                schema(client, target.bucket(), object)
                        .ifPresent(schema -> files.put("s3://" + target.bucket() + "/" + object.key(), schema));
            }
        }
        return files;
    }

    private static boolean isHidden(String key, Target target) {
        return key.endsWith("/")
                || Stream.of(key.substring(target.prefix().length()).split("/"))
                        .anyMatch(segment -> segment.startsWith("_") || segment.startsWith("."));
    }

    private Optional<FileSchema> schema(S3Client client, String bucket, S3Object object) {
        FileSchema known = schemasByEtag.get(object.eTag());
        if (known != null) {
            return Optional.of(known);
        }
        try {
            var content = client.getObjectAsBytes(get -> get.bucket(bucket).key(object.key()));
            Optional<FileSchema> schema = classifier.classify(object.key(), content.asByteArrayUnsafe());
            schema.ifPresent(found -> schemasByEtag.put(content.response().eTag(), found));
            return schema;
        } catch (NoSuchKeyException | InvalidObjectStateException goneOrArchived) {
            return Optional.empty();
        }
    }
}
