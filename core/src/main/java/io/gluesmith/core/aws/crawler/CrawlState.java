package io.gluesmith.core.aws.crawler;

/** How far a crawl has come. */
public sealed interface CrawlState {
    /** The crawler shows no sign of it, as it may not in the first moments. */
    record NotSeen() implements CrawlState {}

    record Running() implements CrawlState {}

    record Succeeded() implements CrawlState {}

    /** Failed or cancelled. The reason quotes Glue. */
    record Failed(String reason) implements CrawlState {}
}
