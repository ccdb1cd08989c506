package io.gluesmith.it.stack;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A synthesized role: who may assume it, and what it may do. */
public record Role(String arn, Pattern trusted, List<Statement> statements) {
    /** Of the conditions, only the one on a listing's prefix is kept. */
    public record Statement(List<String> actions, List<String> resources, Optional<String> prefix) {}

    /** One thing that a call needs. */
    public record Need(String action, String resource, Optional<String> prefix) {
        public Need(String action, String resource) {
            this(action, resource, Optional.empty());
        }
    }

    public static List<Role> allIn(Template template) {
        return template.resources("IAM::Role").entrySet().stream()
                .map(role -> {
                    JsonNode principal = role.getValue()
                            .at("/AssumeRolePolicyDocument/Statement/0/Condition/ArnLike/aws:PrincipalArn");
                    return new Role(
                            template.arn(role.getKey()),
                            glob(principal.isMissingNode() ? "" : template.text(principal)),
                            statementsOf(template, role.getKey()));
                })
                .toList();
    }

    private static List<Statement> statementsOf(Template template, String role) {
        // CDK moves what a role's inline policy has no room for into managed policies.
        return Stream.of("IAM::Policy", "IAM::ManagedPolicy")
                .flatMap(type -> template.resources(type).values().stream())
                .filter(policy -> template.oneOrMore(policy.path("Roles")).contains(role))
                .flatMap(policy -> policy.at("/PolicyDocument/Statement").valueStream())
                .filter(statement -> statement.path("Effect").asText().equals("Allow"))
                .map(statement -> new Statement(
                        template.oneOrMore(statement.path("Action")),
                        template.oneOrMore(statement.path("Resource")),
                        Optional.ofNullable(
                                statement.at("/Condition/StringLike/s3:prefix").textValue())))
                .toList();
    }

    public String account() {
        return arn.split(":")[4];
    }

    public boolean allows(Need need) {
        return statements.stream()
                .anyMatch(statement -> statement.actions().contains(need.action())
                        && statement.resources().stream().anyMatch(resource -> matches(resource, need.resource()))
                        && statement
                                .prefix()
                                .map(prefix -> need.prefix()
                                        .filter(asked -> matches(prefix, asked))
                                        .isPresent())
                                .orElse(true));
    }

    private static boolean matches(String pattern, String text) {
        return glob(pattern).matcher(text).matches();
    }

    private static Pattern glob(String pattern) {
        return Pattern.compile(
                Stream.of(pattern.split("\\*", -1))
                        .map(part -> Pattern.quote(part).replace("?", "\\E.\\Q"))
                        .collect(joining(".*")),
                Pattern.DOTALL);
    }
}
