package io.gluesmith.core.aws.crawler;

import software.amazon.awssdk.services.glue.model.Crawler;
import software.amazon.awssdk.services.glue.model.LastCrawlInfo;

/**
 * Tells one crawl from the one before it. StartCrawler returns no id, and just after a start the crawler may still
 * show READY and its previous crawl; so the previous crawl is noted, and ours is whichever replaces it.
 */
public record PreviousCrawl(String previousCrawl) {
    static PreviousCrawl of(Crawler crawler) {
        LastCrawlInfo last = crawler.lastCrawl();
        return new PreviousCrawl(last == null ? "" : last.startTime() + " " + last.messagePrefix());
    }
}
