package io.gluesmith.sandbox.crawler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.gluesmith.it.support.SharedAws;
import io.gluesmith.sandbox.aws.LocalAws;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.glue.model.AlreadyExistsException;
import software.amazon.awssdk.services.glue.model.CrawlerNotRunningException;
import software.amazon.awssdk.services.glue.model.CrawlerRunningException;
import software.amazon.awssdk.services.glue.model.CrawlerState;
import software.amazon.awssdk.services.glue.model.EntityNotFoundException;
import software.amazon.awssdk.services.glue.model.InvalidInputException;
import software.amazon.awssdk.services.glue.model.LastCrawlInfo;
import software.amazon.awssdk.services.glue.model.LastCrawlStatus;

@ExtendWith(SharedAws.class)
class CrawlerLifecycleIT {
    private final CrawlerFixture crawler;

    CrawlerLifecycleIT(LocalAws aws) {
        crawler = new CrawlerFixture(aws);
        crawler.file("users/a.parquet", "SELECT 1 AS id");
        crawler.create(settings -> {}, "users");
    }

    @ParameterizedTest
    @CsvSource({"STARTING, READY", "RUNNING, RUNNING", "STOPPING, STOPPING"})
    void showsThePreviousCrawlUntilThisOneHasEnded(CrawlerPhase phase, CrawlerState shown) throws InterruptedException {
        assertThat(crawler.describe().lastCrawl()).isNull();
        LastCrawlInfo previous = crawler.crawl();

        var hold = crawler.controls.holdAt(phase);
        try (hold) {
            crawler.start();
            crawler.controls.await(phase);
            assertThat(crawler.describe().state()).isEqualTo(shown);
            assertThat(crawler.describe().lastCrawl()).isEqualTo(previous);
            assertThatThrownBy(crawler::start).isInstanceOf(CrawlerRunningException.class);
        }
        crawler.controls.await(CrawlerPhase.IDLE);

        assertThat(crawler.describe().state()).isEqualTo(CrawlerState.READY);
        assertThat(crawler.describe().lastCrawl().startTime()).isAfter(previous.startTime());
        assertThat(crawler.controls.crawlsStarted()).isEqualTo(2);
    }

    @Test
    void aRunningCrawlerCanBeStoppedButNotChanged() throws InterruptedException {
        var hold = crawler.controls.hold();
        try (hold) {
            crawler.start();
            assertThatThrownBy(() -> crawler.glue.updateCrawler(update -> update.name(crawler.name)))
                    .isInstanceOf(CrawlerRunningException.class);
            assertThatThrownBy(() -> crawler.glue.deleteCrawler(delete -> delete.name(crawler.name)))
                    .isInstanceOf(CrawlerRunningException.class);

            crawler.glue.stopCrawler(stop -> stop.name(crawler.name));
            crawler.controls.await(CrawlerPhase.IDLE);
        }

        assertThat(crawler.describe().lastCrawl().status()).isEqualTo(LastCrawlStatus.CANCELLED);
        assertThat(crawler.tables()).isEmpty();
        assertThatThrownBy(() -> crawler.glue.stopCrawler(stop -> stop.name(crawler.name)))
                .isInstanceOf(CrawlerNotRunningException.class);
    }

    @Test
    void aPlannedFailureStrikesOneCrawl() throws InterruptedException {
        crawler.controls.failNextCrawl("Internal Service Exception");

        assertThat(crawler.crawl())
                .returns(LastCrawlStatus.FAILED, LastCrawlInfo::status)
                .returns("Internal Service Exception", LastCrawlInfo::errorMessage);
        assertThat(crawler.tables()).isEmpty();
        assertThat(crawler.crawl().status()).isEqualTo(LastCrawlStatus.SUCCEEDED);
    }

    @Test
    void anUpdateKeepsWhatItDoesNotName() throws InterruptedException {
        crawler.glue.updateCrawler(update -> update.name(crawler.name).tablePrefix("raw_"));
        crawler.crawl();

        assertThat(crawler.columns("raw_users")).containsExactly("id int");
    }

    @Test
    void refusesWhatGlueRefuses() {
        assertThatThrownBy(() -> crawler.create(settings -> {}, "users")).isInstanceOf(AlreadyExistsException.class);
        crawler.glue.deleteCrawler(delete -> delete.name(crawler.name));

        assertThatThrownBy(crawler::describe).isInstanceOf(EntityNotFoundException.class);
        assertThatThrownBy(() -> crawler.create(settings -> {})).isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> crawler.create(settings -> settings.tablePrefix("x".repeat(65)), "users"))
                .isInstanceOf(InvalidInputException.class);
        assertThatThrownBy(() -> crawler.create(settings -> settings.configuration("{}"), "users"))
                .isInstanceOf(InvalidInputException.class);
    }
}
