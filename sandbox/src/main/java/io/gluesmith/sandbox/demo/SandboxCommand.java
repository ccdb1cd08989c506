package io.gluesmith.sandbox.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.gluesmith.core.aws.s3.Listings;
import io.gluesmith.core.model.lake.S3Folder;
import io.gluesmith.core.model.text.Json;
import io.gluesmith.core.model.text.Words;
import io.gluesmith.core.read.dms.DmsFileNaming;
import io.gluesmith.sandbox.aws.LocalAws;
import io.gluesmith.sandbox.jira.JiraStandIn;
import io.gluesmith.sandbox.jira.WebhookDelivery;
import io.gluesmith.sandbox.lake.LakeWriter;
import io.gluesmith.sandbox.lake.SampleLake;
import io.gluesmith.sandbox.workflow.Execution;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Keeps the local AWS and Jira up, and shows each ticket that is filed. */
@Command(name = "sandbox", description = "Keep a local AWS and Jira running, with Gluesmith deployed.")
final class SandboxCommand implements Callable<Integer> {

    @Option(
            names = "--lake",
            paramLabel = "FOLDER",
            description = "Use a copy of this folder, which holds schema/table/ folders, in place of the sample lake.")
    Optional<Path> folder = Optional.empty();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private final PrintWriter out = new PrintWriter(System.out, true, UTF_8);

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (folder.isPresent() && ownFiles(folder.get()).stream().noneMatch(file -> file.getNameCount() >= 3)) {
            System.err.println(
                    "Cannot use " + folder.get()
                            + " as a lake because it has no file at schema/table/file. Give the folder that holds the schemas' folders.");
            return 2;
        }
        try (Playground playground = new Playground()) {
            if (folder.isPresent()) {
                copy(folder.get(), playground.lake);
            } else {
                new SampleLake(playground.lake, Playground.PREFIX, LocalDate.now(ZoneOffset.UTC)).write();
            }
            instruct(playground);
            showTickets(playground);
            return 0;
        }
    }

    private static List<Path> ownFiles(Path root) throws IOException {
        if (!Files.isDirectory(root)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(Files::isRegularFile).map(root::relativize).toList();
        }
    }

    /** Modification times are kept, since they decide where LOAD files go. */
    private static void copy(Path root, LakeWriter lake) throws IOException {
        for (Path path : ownFiles(root)) {
            Path file = root.resolve(path);
            lake.put(
                    Playground.PREFIX + path,
                    Files.readAllBytes(file),
                    Files.getLastModifiedTime(file).toInstant());
        }
    }

    private void instruct(Playground playground) throws IOException {
        Path configuration =
                Files.writeString(Files.createTempFile("gluesmith-sandbox-", ".yaml"), playground.configuration);
        configuration.toFile().deleteOnExit();
        List<String> schemas = new Listings(playground.aws.s3(), DmsFileNaming.DMS)
                .folderNames(new S3Folder(Playground.BUCKET, Playground.PREFIX));
        Map<String, String> fields = new TreeMap<>(Map.of(
                JiraStandIn.ENVIRONMENT_FIELD,
                Playground.ENVIRONMENT,
                JiraStandIn.REGION_FIELD,
                LocalAws.REGION.id(),
                JiraStandIn.SCHEMA_FIELD,
                schemas.isEmpty() ? "SCHEMA" : schemas.get(schemas.size() - 1)));
        out.printf(
                """
            The sandbox is up, with the schemas %1$s in s3://%2$s/%3$s. Ctrl-C stops it and forgets everything.

            File a ticket, and watch it here:
              curl -sS %4$s/rest/api/2/issue -u %5$s:%6$s -H 'Content-Type: application/json' \\
                -d '%7$s'

            Replay a delivery that you captured from your own Jira, with its project and field ids changed to these:
              curl -sS %11$s -H 'X-Gluesmith-Token: %12$s' -H 'Content-Type: application/json' --data-binary @delivery.json

            Point the AWS CLI, and Gluesmith's own, at it:
              export AWS_ENDPOINT_URL=%8$s AWS_REGION=%9$s AWS_ACCESS_KEY_ID=sandbox AWS_SECRET_ACCESS_KEY=sandbox
              export GLUESMITH_CONFIG=%10$s
              aws s3 ls --recursive s3://%2$s/
              aws glue get-tables --database-name lake --query 'TableList[].Name'
              ./gluesmith doctor
            """,
                Words.printable(Words.choices(schemas)),
                Playground.BUCKET,
                Playground.PREFIX,
                playground.jira.url(),
                JiraStandIn.EMAIL,
                JiraStandIn.TOKEN,
                Json.write(Map.of("fields", fields)).replace("'", "'\\''"),
                playground.aws.endpoint(),
                LocalAws.REGION,
                configuration,
                playground.sandbox.webhookUrl(),
                JiraStandIn.WEBHOOK_SECRET);
    }

    private void showTickets(Playground playground) throws InterruptedException {
        Set<String> shown = new HashSet<>();
        while (!Thread.interrupted()) {
            for (String ticket : playground.jira.deliveries().stream()
                    .map(WebhookDelivery::ticket)
                    .distinct()
                    .toList()) {
                for (Execution execution : playground.sandbox.executionsFor(ticket)) {
                    if (shown.add(execution.arn())) {
                        out.printf("%n%s%n", ticket);
                        playground.show(ticket, execution, out);
                    }
                }
            }
            Thread.sleep(250);
        }
    }
}
