package io.gluesmith.sandbox.crawler;

/** Where a crawler is in a crawl. Until it is idle again, {@code LastCrawl} describes the crawl before. */
public enum CrawlerPhase {
    IDLE("READY"),
    /** Started, though GetCrawler does not show it yet: the trap for whoever waits for READY alone. */
    STARTING("READY"),
    RUNNING("RUNNING"),
    STOPPING("STOPPING");

    private final String state;

    CrawlerPhase(String state) {
        this.state = state;
    }

    String state() {
        return state;
    }
}
