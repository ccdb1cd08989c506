package io.gluesmith.sandbox.jira;

import static java.util.stream.Collectors.joining;

import io.gluesmith.sandbox.jira.JiraStandIn.AnonymousAccess;
import java.util.Optional;

/** Checks who is calling, and passes the request to the REST API or shows a ticket's page. */
final class Site {
    private static final String BROWSE = "/browse/";
    private static final String LOGIN_REASON = "X-Seraph-LoginReason";
    private static final HttpReply UNAUTHENTICATED =
            HttpReply.error(401, "Client must be authenticated to access this resource.");

    private final String authorization;
    private final Project project;
    private final RestApi api;
    private volatile Optional<AnonymousAccess> afterExpiry = Optional.empty();

    Site(String authorization, Project project, RestApi api) {
        this.authorization = authorization;
        this.project = project;
        this.api = api;
    }

    void expireToken(AnonymousAccess access) {
        afterExpiry = Optional.of(access);
    }

    HttpReply serve(JiraRequest request) {
        synchronized (project) {
            if (request.method().equals("GET") && request.path().startsWith(BROWSE)) {
                return project.find(request.path().substring(BROWSE.length()))
                        .map(ticket -> HttpReply.text(200, page(ticket)))
                        .orElse(HttpReply.text(404, "There is no such ticket.\n"));
            }
            if (!request.header("Authorization").equals(authorization)) {
                return UNAUTHENTICATED;
            }
            return afterExpiry
                    .map(access -> serveAnonymously(request, access).with(LOGIN_REASON, "AUTHENTICATED_FAILED"))
                    .orElseGet(() -> api.serve(request).with(LOGIN_REASON, "OK"));
        }
    }

    private HttpReply serveAnonymously(JiraRequest request, AnonymousAccess access) {
        if (request.is("GET", "/myself")) {
            return UNAUTHENTICATED;
        }
        if (access == AnonymousAccess.BROWSE) {
            return request.method().equals("GET") ? api.serve(request) : UNAUTHENTICATED;
        }
        return request.is("GET", "/field") ? HttpReply.text(200, "[]") : RestApi.NO_SUCH_TICKET;
    }

    private static String page(Ticket ticket) {
        return ticket.key + ": " + ticket.status.label + "\n"
                + ticket.comments.stream()
                        .map(comment -> "\n--- Comment ---\n" + comment.text() + "\n")
                        .collect(joining())
                + ticket.attachments.stream()
                        .map(file -> "\n--- Attachment " + file.fileName() + " ---\n" + file.content())
                        .collect(joining());
    }
}
