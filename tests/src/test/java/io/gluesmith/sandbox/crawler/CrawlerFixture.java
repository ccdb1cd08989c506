package io.gluesmith.sandbox.crawler;

import io.gluesmith.it.support.SharedAws;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.sandbox.lake.LakeWriter;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.Crawler;
import software.amazon.awssdk.services.glue.model.CreateCrawlerRequest;
import software.amazon.awssdk.services.glue.model.LastCrawlInfo;
import software.amazon.awssdk.services.glue.model.S3Target;
import software.amazon.awssdk.services.glue.model.Table;

/** A bucket, a database and a crawler, all of one new name. */
final class CrawlerFixture {
    final String name = SharedAws.unique("crawled");
    final GlueClient glue;
    final LakeWriter lake;
    final CrawlerControls controls;

    CrawlerFixture(LocalAws aws) {
        glue = aws.glue();
        lake = aws.createLake(name);
        controls = aws.crawler(name);
        glue.createDatabase(create -> create.databaseInput(database -> database.name(name)));
    }

    void file(String key, String select) {
        lake.putParquet(key, select, Instant.EPOCH);
    }

    void create(Consumer<CreateCrawlerRequest.Builder> settings, String... folders) {
        List<S3Target> targets = Stream.of(folders)
                .map(folder ->
                        S3Target.builder().path("s3://" + name + "/" + folder).build())
                .toList();
        glue.createCrawler(create -> settings.accept(
                create.name(name).role("crawler").databaseName(name).targets(all -> all.s3Targets(targets))));
    }

    void start() {
        glue.startCrawler(start -> start.name(name));
    }

    LastCrawlInfo crawl() throws InterruptedException {
        start();
        controls.await(CrawlerPhase.IDLE);
        return describe().lastCrawl();
    }

    Crawler describe() {
        return glue.getCrawler(get -> get.name(name)).crawler();
    }

    List<Table> tables() {
        return glue.getTables(get -> get.databaseName(name)).tableList();
    }

    Table table(String table) {
        return glue.getTable(get -> get.databaseName(name).name(table)).table();
    }

    List<String> columns(String table) {
        return table(table).storageDescriptor().columns().stream()
                .map(column -> column.name() + " " + column.type())
                .toList();
    }
}
